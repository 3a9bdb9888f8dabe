/** Runs reader.ts off the main thread. The worker is made of the page's own parts, so the file holds one copy. */
import type { Reply, Request } from "./reader.ts";

/** scripts/build/parts.ts gives that part this name. */
const READER = "./reader.js";

function workerSource(): string {
  const texts = new Map<string, string>();
  const wanted = new Set([READER]);
  for (const path of wanted) {
    const text = document.getElementById(`flopcost-block-${path.slice(2)}`)?.textContent ?? "";
    texts.set(path, text);
    for (const [, used] of text.matchAll(/require\("(\.\/[\w-]+\.js)"\)/g)) wanted.add(used);
  }
  // Each part is an expression that hands its function to the script element that it thinks it is in.
  return `const document = { currentScript: {} }, loaded = {};
const parts = { ${[...texts].map(([path, text]) => `"${path}": ${text}`).join(",\n")} };
const load = (path) => (loaded[path] || parts[path](loaded[path] = { exports: {} }, load), loaded[path].exports);
const { serve } = load("${READER}");
onmessage = ({ data }) => serve(data, (reply) => postMessage(JSON.stringify(reply)));`;
}

let address: string | undefined;

/** Starts reading, and returns a function that gives it up. */
export function startReading(request: Request, hear: (reply: Reply) => void): () => void {
  let worker: Worker | undefined;
  let stopped = false;
  const here = async () => {
    worker?.terminate();
    const { serve } = await import("./reader.ts");
    await serve(request, (reply) => {
      if (!stopped) hear(reply);
      // Throwing ends the work on a file that nobody is waiting for.
      else if ("share" in reply) throw new Error("given up");
    });
  };
  try {
    address ??= URL.createObjectURL(new Blob([workerSource()], { type: "text/javascript" }));
    worker = new Worker(address);
    // The page takes in 20,000 prices sooner as JSON than as a cloned object.
    worker.onmessage = ({ data }) => hear(JSON.parse(data));
    worker.onerror = (event) => {
      event.preventDefault();
      void here();
    };
    worker.postMessage(request);
  } catch {
    void here();
  }
  return () => {
    stopped = true;
    worker?.terminate();
  };
}

import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { bundledCatalog, createEngine } from "../index.ts";
import { type DrawOpening, pageHolding } from "../share/page.ts";
import { wholeFlag } from "./arguments.ts";
import { accepted, type Command, UsageError } from "./command.ts";
import { cannot, readText } from "./files.ts";
import { isSameFile, replaceFile } from "./write-file.ts";

/** The built command stands in the same folder as the page. */
const SITE = fileURLToPath(new URL(".", import.meta.url));
const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 8730;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** Looks the path up in the folder's listing, so no request can name a file outside it. */
async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const path = (request.url ?? "/").replace(/\?.*/, "").replace(/\/$/, "/index.html");
  const files = await readdir(SITE, { recursive: true });
  const file = files.find((name) => `/${name.replaceAll(sep, "/")}` === path && extname(name) in TYPES);
  if (!file) return void response.writeHead(404, { "content-type": TYPES[".txt"] }).end("Not found\n");
  const body = await readFile(join(SITE, file));
  response.writeHead(200, { "content-type": TYPES[extname(file)], "cache-control": "no-cache" }).end(body);
}

async function listen(port: number): Promise<number> {
  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.writeHead(500).end());
  });
  await once(server.listen(port, LOOPBACK), "listening");
  return (server.address() as AddressInfo).port;
}

export const serveCommand: Command = {
  help: "Serve the page on this machine and print its address",
  flags: { port: { value: "N", help: `default ${USUAL_PORT}, or any free port if that is taken; 0 for any` } },
  async run(_, flags) {
    const wanted = wholeFlag(flags, "port", USUAL_PORT);
    if (wanted > 65535) throw new UsageError("--port is at most 65535");
    const port = await listen(wanted).catch((fault) => {
      if ("port" in flags) throw cannot(`listen on port ${wanted}`, fault);
      return listen(0);
    });
    const url = `http://${LOOPBACK}:${port}/`;
    return { json: { url }, text: () => `flopcost is at ${url} (Ctrl-C stops it)` };
  },
};

export const pageCommand: Command = {
  operand: "FILE",
  help: "Write a self-contained page that opens on the scenario",
  flags: { out: { value: "PAGE", help: "the HTML file to write (default, or -: standard output)" } },
  async run(file, { out: named, json }) {
    const out = named === "-" ? undefined : named;
    if (!out && ((process.stdout.isTTY && !named) || json !== undefined))
      throw new UsageError("name the page with --out PAGE");
    if (out && (await isSameFile(file, out))) throw new UsageError(`${out} is the scenario itself: name another file`);
    const text = await readText(file);
    const engine = await createEngine();
    const pinned = accepted(engine.pin(text));
    // A link keeps only the imported prices in use, but a file has room for them all.
    const scenario = { ...pinned, catalog: JSON.parse(text).catalog };
    const template = await readFile(join(SITE, "flopcost.html"), "utf8");
    const { drawOpening }: { drawOpening: DrawOpening } = await import(new URL("opening.mjs", import.meta.url).href);
    const drawn = await drawOpening(engine, JSON.stringify(bundledCatalog()), { scenario });
    const html = await pageHolding(template, { scenario }, drawn);
    if (!out) return { json: null, text: () => html, verbatim: true };

    await replaceFile(out, html);
    return { json: { file: out }, text: () => `Wrote ${out}` };
  },
};

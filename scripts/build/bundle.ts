import { deflateSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { shippedCatalog } from "./catalog.ts";
import { readText, root } from "./files.ts";
import { readWasm } from "./inputs.ts";
import { withoutUnusedPackages } from "./unused-packages.ts";

/** Makes the text that `import text from "flopcost:NAME"` receives. See wasm/modules.d.ts. */
export type TextModules = Record<string, () => string>;

const packed = (content: string | Buffer) => deflateSync(content, { level: 9 }).toString("base64");

export const engineModules: TextModules = {
  catalog: shippedCatalog,
  "packed-wasm": () => packed(readWasm()),
};

function textModules(given: TextModules): Plugin {
  const modules: TextModules = { version: () => JSON.parse(readText("package.json")).version, ...given };
  return {
    name: "flopcost",
    setup(plugin) {
      plugin.onResolve({ filter: /^flopcost:/ }, ({ path }) => {
        const name = path.slice("flopcost:".length);
        if (name in modules) return { path: name, namespace: "flopcost" };
        return { errors: [{ text: `${path} is not part of this bundle` }] };
      });
      plugin.onLoad({ filter: /./, namespace: "flopcost" }, ({ path }) => ({
        contents: modules[path](),
        loader: "text",
      }));
    },
  };
}

/** The examples go in with their shortlists already chosen, so that the page opens without ranking the market. */
const answeredExamples: Plugin = {
  name: "examples",
  setup(plugin) {
    plugin.onResolve({ filter: /^#examples$/ }, ({ path }) => ({ path, namespace: "examples" }));
    plugin.onLoad({ filter: /./, namespace: "examples" }, async () => ({
      contents: JSON.stringify((await import("./examples.ts")).default),
      loader: "json",
    }));
  },
};

/** Bundles one entry in memory. `sources` lists the files that left code in it. */
export async function bundle(entry: string, modules: TextModules, options: BuildOptions = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outdir: "build",
    bundle: true,
    format: "iife",
    // Older than the page needs, so that such a browser fails where it can be told why, and not while parsing.
    target: ["es2022", "chrome90", "firefox90", "safari15"],
    minify: true,
    legalComments: "none",
    ...options,
    plugins: [textModules(modules), answeredExamples, withoutUnusedPackages, ...(options.plugins ?? [])],
    metafile: true,
    write: false,
  });
  const output = (suffix: string) => outputFiles.find((file) => file.path.endsWith(suffix))?.text.trim() ?? "";
  const inputs = Object.values(metafile.outputs).flatMap((file) => Object.entries(file.inputs));
  const sources = inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path);
  return { script: output(".js"), sources, outputFiles, outputs: metafile.outputs };
}

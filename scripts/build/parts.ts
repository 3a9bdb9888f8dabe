/** The program in parts, cut at each `import()`. web/app/boot.ts runs a part when it is first wanted. */
import { basename } from "node:path";
import { transform } from "esbuild";
import { bundle, type TextModules } from "./bundle.ts";

/** Inline scripts cannot import one another, so each module becomes a function that is given its `require`. */
async function asPart(module: string): Promise<string> {
  const supported = { "dynamic-import": false };
  const { code } = await transform(module, { format: "cjs", minify: true, target: "es2021", supported });
  return `document.currentScript.flopcostPart=(function(module,require){${code.trim()}})`;
}

export async function programParts(modules: TextModules) {
  const options = { format: "esm", splitting: true, chunkNames: "[hash]" } as const;
  // The importers' part has a name, since the page also starts a worker on it.
  const entryPoints = { main: "web/app/main.tsx", reader: "web/features/import/reader.ts" };
  const { outputFiles, outputs, sources } = await bundle(entryPoints.main, modules, { ...options, entryPoints });
  const scripts = outputFiles.filter(({ path }) => path.endsWith(".js"));
  const named = await Promise.all(scripts.map(async ({ path, text }) => [basename(path), await asPart(text)]));

  const atStart = new Set(["build/main.js"]);
  for (const name of atStart) {
    for (const { path, kind } of outputs[name].imports) if (kind === "import-statement") atStart.add(path);
  }
  return {
    parts: Object.fromEntries(named) as Record<string, string>,
    style: outputFiles.find(({ path }) => basename(path) === "main.css")?.text.trim() ?? "",
    sources,
    /** The files whose code runs before the page is ready. */
    sourcesAtStart: [...atStart].flatMap((name) =>
      Object.entries(outputs[name].inputs).flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : [])),
    ),
  };
}

import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { bundle, engineModules } from "./bundle.ts";
import { root } from "./files.ts";
import { builtEngine } from "./inputs.ts";
import { notices } from "./notices.ts";

/** The command imports the library beside it, so the engine and the catalogue ship once. */
const libraryBeside: Plugin = {
  name: "library-beside",
  setup: (plugin) => plugin.onResolve({ filter: /^\.\.\/index\.ts$/ }, () => ({ path: "./index.js", external: true })),
};

function writeTypes(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  const tsc = join(root, "node_modules/.bin/tsc");
  execFileSync(tsc, ["--project", "wasm/tsconfig.package.json", "--outDir", folder], { cwd: root, stdio: "inherit" });
}

/** Writes the library, its types, the command and the scenario's schema. The package depends on no other. */
export async function buildPackage(folder: string): Promise<void> {
  const shared = { format: "esm", minify: false, target: "es2022" } as const;
  const library = await bundle("wasm/index.ts", engineModules, shared);
  writeFileSync(join(folder, "index.js"), library.script);

  const command = await bundle(
    "wasm/cli/main.ts",
    {},
    { ...shared, platform: "node", plugins: [libraryBeside], banner: { js: "#!/usr/bin/env node" } },
  );
  writeFileSync(join(folder, "cli.js"), command.script);
  chmodSync(join(folder, "cli.js"), 0o755);

  writeFileSync(join(folder, "NOTICES.txt"), notices([...library.sources, ...command.sources]));
  writeFileSync(join(folder, "scenario.schema.json"), `${JSON.stringify((await builtEngine()).schema(), null, 2)}\n`);
  writeTypes(resolve(folder, "types"));
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../wasm/engine.ts";
import { readCatalog } from "./catalog.ts";
import { root } from "./files.ts";

export { readCatalog };

export const readWasm = () => readFileSync(join(root, "build/engine/flopcost.wasm"));

/** The engine as last compiled, on the catalogue as it stands in pricing/. */
export const builtEngine = () => createEngine({ wasm: readWasm(), catalog: readCatalog() });

// The npm package's entry. The wasm and the catalogue are inline, so it needs no loader, file or network.
import catalog from "flopcost:catalog";
import packedWasm from "flopcost:packed-wasm";
import type { Catalog } from "../pricing/types.ts";
import { createEngine as startEngine } from "./engine.ts";
import type { Engine } from "./types.ts";
import { unpack } from "./unpack.ts";

export {
  COLUMN_ROLES,
  decodeText,
  LIMITS as IMPORT_LIMITS,
  mergeCatalog,
  quoteTemplateCsv,
  readNumber,
} from "../pricing/import/index.ts";
export type * from "../pricing/import/types.ts";
export type { Catalog } from "../pricing/types.ts";
export { isFaults } from "./faults.ts";
export { type BillLine, compareBill } from "./imports/compare-bill.ts";
export { documentText, importFile, importFileAsync } from "./imports/own-formats.ts";
export type * from "./types.ts";

/** A fresh copy of the prices, chips and models that ship with this version. */
export const bundledCatalog = (): Catalog => JSON.parse(catalog);

/** Starts an engine, on the bundled catalogue unless another is given. Keep it: later calls reuse its caches. */
export async function createEngine(options: { catalog?: Catalog } = {}): Promise<Engine> {
  return startEngine({
    wasm: await unpack(packedWasm),
    catalog: options.catalog ? JSON.stringify(options.catalog) : catalog,
  });
}

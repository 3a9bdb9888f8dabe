import { LIMITS } from "./limits.ts";
import { readFile, refusedFor } from "./read.ts";
import { signatureOf, ZIP } from "./text.ts";
import type { Imported, ImportOptions } from "./types.ts";
import { sheetText } from "./workbook.ts";

export type * from "../types.ts";
export { LIMITS } from "./limits.ts";
export { mergeCatalog } from "./merge.ts";
export { readNumber, readRange } from "./number.ts";
export { strictJson } from "./parse-json.ts";
export { COLUMN_ROLES } from "./roles.ts";
export { quoteTemplateCsv } from "./template.ts";
export { decodeText } from "./text.ts";
export type * from "./types.ts";

const PAUSE_EVERY_MS = 30;

/** Recognises a file by its content and reads it. Bad input is refused, never thrown. */
export function importFile(input: Uint8Array | string, options: ImportOptions = {}): Imported {
  const work = readFile(input, options);
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    options.onProgress?.(step.value);
  }
}

async function importWorkbook(bytes: Uint8Array, options: ImportOptions): Promise<Imported> {
  const sheet = await sheetText(bytes, options.sheet).catch((fault) => refusedFor(fault));
  if ("kind" in sheet) return sheet;
  const imported = await importFileAsync(sheet.text, { decimal: sheet.decimal, ...options });
  if (!sheet.which || imported.kind === "model" || imported.kind === "scenario") return imported;
  return { ...imported, adjustments: [sheet.which, ...(imported.adjustments ?? [])] };
}

/** The same, pausing often enough for a page to draw its progress. It reads workbooks too. */
export async function importFileAsync(input: Uint8Array | string, options: ImportOptions = {}): Promise<Imported> {
  const isZip = typeof input !== "string" && input.length <= LIMITS.fileBytes && signatureOf(input) === ZIP;
  if (isZip) return importWorkbook(input, options);
  const work = readFile(input, options);
  for (let resumed = performance.now(); ; ) {
    const step = work.next();
    if (step.done) return step.value;
    options.onProgress?.(step.value);
    if (performance.now() - resumed < PAUSE_EVERY_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    resumed = performance.now();
  }
}

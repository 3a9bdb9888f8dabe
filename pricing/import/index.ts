import { readFile } from "./read.ts";
import type { Imported, ImportOptions } from "./types.ts";

export type * from "../types.ts";
export { LIMITS } from "./limits.ts";
export { mergeCatalog } from "./merge.ts";
export { readNumber, readRange } from "./number.ts";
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

/** The same, pausing often enough for a page to draw its progress. */
export async function importFileAsync(input: Uint8Array | string, options: ImportOptions = {}): Promise<Imported> {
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

import { readNumber } from "../../pricing/import/number.ts";

/** Reads a pasted column or row of counts. Commas part the values only where nothing else does. */
export function readSeries(text: string): { values: number[] } | { problem: string } {
  const trimmed = text.trim();
  if (trimmed === "") return { problem: "Paste one number for each hour." };
  const cells = /[\n\t;]/.test(trimmed) ? trimmed.split(/,?\r?\n|[\t;]|, /) : trimmed.split(/\s*,\s*|\s+/);
  const values: number[] = [];
  for (const [place, cell] of cells.entries()) {
    const read = readNumber(cell);
    if ("error" in read) {
      const hint = /\d:\d/.test(cell) ? " For a file with times in it, use Import." : "";
      return { problem: `Hour ${place + 1}: ${read.error}${hint}` };
    }
    values.push(read.value);
  }
  return { values };
}

// Finds a table's delimiter and header among titles and remarks.

import { isNumber } from "./layout.ts";
import { asText, DELIMITERS, previewRows, Table } from "./table.ts";
import { parseMoment } from "./time.ts";
import type { DecimalMark } from "./types.ts";

const filled = (cells: string[]) => cells.filter((cell) => !/^[-:=]*$/.test(cell));
const isValue = (cell: string) => isNumber(cell) || /\p{Sc} ?\d|\d\.\d/u.test(cell) || parseMoment(cell) !== undefined;

/** A report that is laid out in columns of spaces, as tab-separated text. */
function fromAligned(text: string): string {
  const ruler = /^-+(?: +-+)+ *$/m.exec(text.slice(0, 4096))?.[0];
  if (!ruler) return text.replace(/^ +| +$/gm, "").replace(/ {2,}/g, "\t");
  const fields = [...ruler.matchAll(/-+/g)];
  return asText(
    text.split("\n").map((line) => fields.map(({ index, 0: { length } }) => line.slice(index, index + length))),
  );
}

/** `known` counts the headings in a row that mean something. Undefined for text that has no two columns. */
export function findTable(text: string, known: (cells: string[]) => number, decimal?: DecimalMark): Table | undefined {
  const trials = DELIMITERS.map((delimiter) => {
    const rows = previewRows(text, delimiter).map(filled);
    const wide = rows.flatMap((cells, index) => (cells.length > 1 ? index : []));
    const scores = rows.map((cells) => {
      const isHeader =
        cells.length > 1 &&
        cells.filter(isValue).length < cells.length / 3 &&
        !cells.some((cell) => parseMoment(cell) || /\p{Sc} ?\d/u.test(cell));
      return isHeader ? known(cells) : 0;
    });
    return { delimiter, rows, wide, scores, score: Math.max(0, ...scores) };
  });
  const named = trials.reduce((best, next) => (next.score > best.score ? next : best));
  if (named.score > 1) return new Table(text, named.scores.indexOf(named.score), named.delimiter, decimal);

  const { delimiter, rows, wide } = trials.reduce((best, next) => (next.wide.length > best.wide.length ? next : best));
  if (wide.length < 2) {
    const isAligned = !text.includes("\t") && /\S {2,}\S/.test(text.slice(0, 4096));
    return isAligned ? findTable(fromAligned(text), known, decimal) : undefined;
  }
  const width = wide.map((index) => rows[index].length).sort((a, b) => a - b)[wide.length >> 1];
  const isData = (cells: string[]) =>
    cells.length >= width && cells.some(isValue) && !/^(?:time|date)\w*$/i.test(cells[0]);
  const firstData = wide.find((index) => isData(rows[index])) ?? wide[1];
  return new Table(text, wide.findLast((index) => index < firstData) ?? -1, delimiter, decimal);
}

import Papa from "papaparse";
import { LIMITS } from "./limits.ts";
import { type Readings, scanNumber, valueUnder } from "./number.ts";
import { quoted, Refusal, RowFault, type Work } from "./refusal.ts";
import { plainText } from "./text.ts";
import type { DecimalMark } from "./types.ts";

/** The comma is last because it also appears inside numbers and dates. */
export const DELIMITERS = ["\t", ";", "|", ","];
const PREVIEW_ROWS = 200;
const PREVIEW_LENGTH = 256_000;
const LONGEST_HEADING = 200;
const CHUNK_LENGTH = 256_000;
const NO_VALUE = /^(?:|[-\u2013\u2014]+|\$ ?-|n\/?a\*?|#n\/a|null|nan|none|undefined|\\n|no data)$/i;

/** A heading as plain lower-case words: "AcceleratorCount" and "accelerator_count" are alike. */
export function words(heading: string): string {
  return heading
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\d$%#]+/gu, " ")
    .trim();
}

/** The same without spaces, for names that are compared whole. */
export function squashed(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\d]+/gu, "");
}

export function isBlank(cell: string): boolean {
  return NO_VALUE.test(cell);
}

function tidy(cell: string): string {
  const text = plainText(cell);
  // Spreadsheets write ="12" and '12 to keep a value as text.
  return text[0] === "=" || text[0] === "'" ? text.replace(/^="(.*)"$|^'(.*?)'?$/s, "$1$2") : text;
}

function parse(text: string, delimiter: string, partial: boolean, preview = 0): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: "\n", preview }).parse(text, 0, partial);
}

/** A quote opens a cell only right after the delimiter, but people put a space there. */
function closeUpQuotes(text: string, delimiter: string): string {
  return text.replace(new RegExp(`(^|[${delimiter}\n]) +"`, "g"), '$1"');
}

export function previewRows(text: string, delimiter: string): string[][] {
  const head = closeUpQuotes(text.slice(0, PREVIEW_LENGTH), delimiter);
  const { data } = parse(head, delimiter, text.length > PREVIEW_LENGTH, PREVIEW_ROWS);
  return data.map((row) => row.slice(0, LIMITS.columns).map(tidy));
}

export function* parseRows(whole: string, delimiter: string): Work<string[][]> {
  const text = closeUpQuotes(whole, delimiter);
  const rows: string[][] = [];
  for (let start = 0, length = CHUNK_LENGTH; start < text.length; ) {
    const partial = start + length < text.length;
    const { data, errors, meta } = parse(text.slice(start, start + length), delimiter, partial);
    const broken = errors.find(({ row = 0 }) => !partial || row < data.length);
    if (broken) throw new Refusal("A quotation mark is not closed.", `row ${rows.length + (broken.row ?? 0) + 1}`);
    if (data.length === 0 && length >= LIMITS.rowLength) {
      const message = `This row is over ${LIMITS.rowLength} characters long. Is a quotation mark not closed?`;
      throw new Refusal(message, `row ${rows.length + 1}`);
    }
    for (const row of data) {
      if (row.length > LIMITS.columns) {
        throw new Refusal(`A table may have ${LIMITS.columns} columns at most.`, `row ${rows.length + 1}`);
      }
      rows.push(row.map(tidy));
    }
    if (rows.length > LIMITS.rows) throw new Refusal(`A table may have ${LIMITS.rows} rows at most.`);
    start = partial ? start + meta.cursor : text.length;
    length = data.length === 0 ? LIMITS.rowLength : CHUNK_LENGTH;
    yield (0.5 * start) / text.length;
  }
  return rows;
}

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

/** The rows under a header, and the reading of their numbers. */
export class Table {
  readonly header: string[];
  readonly rows: Row[] = [];
  readonly notes = new Set<string>();
  private readonly marks = new Map<number, Set<DecimalMark>>();

  /** `headerIndex` is -1 for a table with no header. */
  constructor(
    all: string[][],
    headerIndex: number,
    private readonly delimiter: string,
    private readonly decimal?: DecimalMark,
  ) {
    this.header = (all[headerIndex] ?? []).map((heading) => heading.slice(0, LONGEST_HEADING));
    for (const [index, cells] of all.entries()) {
      const repeatsHeader = this.header.length > 0 && this.header.every((heading, at) => heading === cells[at]);
      const isRuleOrEmpty = cells.every((cell) => /^[-:=]*$/.test(cell));
      if (index > headerIndex && !repeatsHeader && !isRuleOrEmpty) this.rows.push({ number: index + 1, cells });
    }
  }

  /** The index of the first column with one of these squashed names, or -1. */
  column(...names: string[]): number {
    const headings = this.header.map(squashed);
    return names.map((name) => headings.indexOf(name)).find((index) => index >= 0) ?? -1;
  }

  /** Empty where the cell or column is missing, or says "N/A" or the like. */
  text(row: Row, column: number): string {
    const cell = row.cells[column] ?? "";
    return isBlank(cell) ? "" : cell;
  }

  /** A cell beyond the last heading means that an unquoted delimiter has shifted the others. */
  checkWidth(row: Row, width = this.header.length): void {
    if (row.cells.length > width && row.cells.slice(width).some((cell) => cell !== "")) {
      throw new RowFault(`There are more cells than headings: put quotes around any cell with "${this.delimiter}".`);
    }
  }

  /** Undefined for an empty cell. `text` is the cell without any unit that the caller has taken off. */
  number(row: Row, column: number, text = this.text(row, column)): number | undefined {
    if (text === "") return undefined;
    // Most cells are plain, and only three digits after a point could be a group of thousands.
    if (/^\d{1,15}(?:\.(?:\d\d?|\d{4,15}))?$/.test(text)) return Number(text);
    const readings = scanNumber(text);
    if ("error" in readings) throw new RowFault(readings.error);
    if (readings.percent) throw new RowFault("A percentage stands where an amount is needed.");
    return valueUnder(readings, isAmbiguous(readings) ? this.settle(row, column, text, readings) : "point");
  }

  /** The decimal marks that a column's numbers prove. */
  private marksIn(column: number): Set<DecimalMark> {
    const marks = this.marks.get(column) ?? new Set();
    if (this.marks.has(column)) return marks;
    this.marks.set(column, marks);
    for (const { cells } of this.rows.slice(0, 20_000)) {
      const cell = (cells[column] ?? "").replace(/(?:\/|\bper\b).*/, "");
      if (!/[.,]/.test(cell) || cell.length > 40) continue;
      const readings = scanNumber(cell);
      if ("error" in readings) continue;
      if (readings.comma === undefined) marks.add("point");
      if (readings.point === undefined) marks.add("comma");
    }
    return marks;
  }

  private settle(row: Row, column: number, text: string, { point, comma }: Readings): DecimalMark {
    if (this.decimal) return this.decimal;
    const own = this.marksIn(column);
    const proved = own.size > 0 ? own : new Set(row.cells.flatMap((_, other) => [...this.marksIn(other)]));
    if (proved.size === 1) return proved.has("comma") ? "comma" : "point";
    if (proved.size === 0 && this.delimiter === ",") {
      if (text.includes(",")) this.notes.add("A comma inside a number is read as a thousands separator.");
      return "point";
    }
    throw new Refusal(
      `${quoted(text)} could be ${point} or ${comma}: say which is the decimal mark.`,
      `row ${row.number}`,
      {
        option: "decimal",
        prompt: `What does ${quoted(text)} mean?`,
        choices: [
          { value: "point", label: `${point} (decimal point)` },
          { value: "comma", label: `${comma} (decimal comma)` },
        ],
      },
    );
  }
}

function isAmbiguous({ point, comma }: Readings): boolean {
  return point !== undefined && comma !== undefined && point !== comma;
}

import Papa from "papaparse";
import { LIMITS } from "./limits.ts";
import { type Readings, scanNumber, valueUnder } from "./number.ts";
import { plainText } from "./plain-text.ts";
import { quoted, Refusal, RowFault, type Work } from "./refusal.ts";
import type { DecimalMark } from "./types.ts";

/** The comma is last because it also appears inside numbers and dates. */
export const DELIMITERS = ["\t", ";", "|", ","];
const PREVIEW_ROWS = 200;
const PREVIEW_LENGTH = 256_000;
const LONGEST_HEADING = 200;
const CHUNK_LENGTH = 64_000;
/** Columns are judged by the rows in this much of the text. */
const HEAD_LENGTH = 500_000;
const UNTIDY = /^[\s=']|\s$|[\u0300-\uffff]/;
const NO_VALUE =
  /^(?:|[-\u2013\u2014]+|\$ ?-|n\/?a\*?|#n\/a|null|nan|none|undefined|\\n|no data|\[(?:n\/a|not supported)\])$/i;

/** A heading as plain lower-case words: "AcceleratorCount" and "accelerator_count" are alike. */
export function words(heading: string): string {
  return heading
    .replace(/(?<![A-Z])(?:v?[CGT]PU[sS]?|[KMGT]iB|PCIe)(?![a-z])/g, (short) => ` ${short.toLowerCase()} `)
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
  // Most cells start with a digit, and no word for nothing does.
  return cell.length < 16 && !(cell[0] >= "0" && cell[0] <= "9") && NO_VALUE.test(cell);
}

function tidy(cell: string): string {
  if (!UNTIDY.test(cell)) return cell;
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

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

const isRule = (cell: string) => /^[-:=]*$/.test(cell);

/** The rows under a header, and the reading of their numbers. Only the first rows are held: `scan` visits them all. */
export class Table {
  readonly header: string[];
  /** The rows above the header. */
  readonly titles: Row[];
  readonly head: Row[] = [];
  /** The head is the whole table. */
  readonly isShort: boolean;
  readonly notes = new Set<string>();
  private readonly source: string;
  private readonly marks = new Map<number, Set<DecimalMark>>();

  /** `headerIndex` is -1 for a table with no header. */
  constructor(
    text: string,
    private readonly headerIndex: number,
    private readonly delimiter: string,
    private readonly decimal?: DecimalMark,
  ) {
    const first = previewRows(text, delimiter);
    this.header = (first[headerIndex] ?? []).map((heading) => heading.slice(0, LONGEST_HEADING));
    this.titles = first.slice(0, Math.max(0, headerIndex)).map((cells, index) => ({ number: index + 1, cells }));
    this.source = text.includes(' "') ? closeUpQuotes(text, delimiter) : text;
    this.isShort = this.source.length <= HEAD_LENGTH;
    for (const done of this.scan((row) => this.head.push(row), [0, this.source.length])) {
      if (done > HEAD_LENGTH) break;
    }
  }

  /** Visits every row that holds something, reporting progress over a part of the import. */
  *scan(each: (row: Row) => void, [from, to] = [0, 0.9]): Work<void> {
    const { source, header } = this;
    let number = 0;
    for (let start = 0, length = CHUNK_LENGTH; start < source.length; ) {
      const partial = start + length < source.length;
      const { data, errors, meta } = parse(source.slice(start, start + length), this.delimiter, partial);
      const broken = errors.find(({ row = 0 }) => !partial || row < data.length);
      if (broken) throw new Refusal("A quotation mark is not closed.", `row ${number + (broken.row ?? 0) + 1}`);
      if (data.length === 0 && length >= LIMITS.rowLength) {
        const message = `This row is over ${LIMITS.rowLength} characters long. Is a quotation mark not closed?`;
        throw new Refusal(message, `row ${number + 1}`);
      }
      for (const written of data) {
        number += 1;
        if (written.length > LIMITS.columns) {
          throw new Refusal(`A table may have ${LIMITS.columns} columns at most.`, `row ${number}`);
        }
        const cells = written.map(tidy);
        const repeatsHeader = header.length > 0 && header.every((heading, at) => heading === cells[at]);
        if (number > this.headerIndex + 1 && !repeatsHeader && !cells.every(isRule)) each({ number, cells });
      }
      // The header and the empty row after the last line end are not counted.
      if (number > LIMITS.rows + this.headerIndex + 2)
        throw new Refusal(`A table may have ${LIMITS.rows} rows at most.`);
      start = partial ? start + meta.cursor : source.length;
      length = data.length === 0 ? LIMITS.rowLength : CHUNK_LENGTH;
      yield from + ((to - from) * start) / source.length;
    }
  }

  /** The index of the first column with one of these squashed names, or -1. */
  column(...names: string[]): number {
    const headings = this.header.map(squashed);
    return names.map((name) => headings.indexOf(name)).find((index) => index >= 0) ?? -1;
  }

  /** Empty where the cell or column is missing, or says "N/A" or the like. */
  text(row: Row, column: number): string {
    // A read at -1 would be slow.
    const cell = column < 0 ? "" : (row.cells[column] ?? "");
    return cell === "" || isBlank(cell) ? "" : cell;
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
    if (/^(?:\d{1,15}(?:\.(?:\d\d?|\d{4,15}))?|(?:0|\d{4,15})\.\d{3})$/.test(text)) return Number(text);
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
    for (const { cells } of this.head) {
      const cell = /^\D{0,4}?([\d.,' ]*\d)(?![\d.,]*[-:a-z]\d)/i.exec(cells[column] ?? "")?.[1] ?? "";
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

/** Cells as tab-separated text. */
export const asText = (rows: unknown[][]) => Papa.unparse(rows, { delimiter: "\t", newline: "\n" });

import { currencySign, fromUsd } from "../wording/currency.ts";
import * as words from "../wording/format.ts";
import { isolated } from "../wording/names.ts";

type Maybe = number | null | undefined;

const NONE = "-";

const formatter = (options: Intl.NumberFormatOptions) => (value: Maybe) =>
  value == null ? NONE : value.toLocaleString("en-US", { signDisplay: "negative", ...options });

/** Four significant digits, or all that stand before the point. */
export const number = formatter({
  maximumSignificantDigits: 4,
  roundingPriority: "morePrecision",
  maximumFractionDigits: 0,
});
export const percent = formatter({ style: "percent", maximumFractionDigits: 1 });

export const money = (value: Maybe) =>
  value == null ? NONE : (value && Math.abs(fromUsd(value)) < 100 ? words.usdCents : words.usdExact)(value);

/** Control characters in a label or a file must not reach the terminal as commands. */
export const printable = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, " ");

const isFigure = (cell: string) =>
  cell === "" || cell === NONE || /^[-−]?[\d,.]+%?$/.test(cell.replace(currencySign().replace(/\s/, " "), ""));

/** Marks of direction take no room. */
const widthOf = (cell: string) => cell.replace(/\p{Cf}/gu, "").length;

/** Lines up rows of cells. A column of figures, under its heading, is set to the right. */
export function table(given: string[][]): string {
  const rows = given.map((row) => row.map((cell) => isolated(cell.replace(/\s+/g, " "))));
  const columns = (rows[0] ?? []).map((_, index) => ({
    width: rows.reduce((widest, row) => Math.max(widest, widthOf(row[index])), 0),
    right: rows.slice(1).every((row) => isFigure(row[index])),
  }));
  const pad = (cell: string, index: number) => {
    const gap = " ".repeat(columns[index].width - widthOf(cell));
    return columns[index].right ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** A table of items, given each column's heading and cell. Columns with nothing in them are left out. */
export function tableOf<T>(items: T[], columns: Record<string, (item: T, index: number) => string>): string {
  const filled = Object.entries(columns)
    .map(([heading, cell]) => [heading, ...items.map(cell)])
    .filter((cells) => cells.slice(1).some((cell) => cell !== "" && cell !== NONE));
  return table((filled[0] ?? []).map((_, row) => filled.map((cells) => cells[row])));
}

/** Joins blocks of text with blank lines. A list is one block; empty ones are dropped. */
export function blocks(...parts: (string | string[] | false | undefined)[]): string {
  return parts
    .map((part) => (Array.isArray(part) ? part.join("\n") : part))
    .filter(Boolean)
    .join("\n\n");
}

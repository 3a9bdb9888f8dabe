import Papa from "papaparse";
import type { Table } from "./report.ts";
import { headerOf, inCurrency } from "./report.ts";

/** A spreadsheet runs text that starts like this as a formula, even after spaces. */
const FORMULA_START = /^(?:\s*[=+\-@]|[\t\r])/;
/** Without it Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = "\ufeff";

export function toCsv(table: Table): string {
  const { columns, rows } = inCurrency(table);
  // Semicolons and tabs part cells in some locales, so text that holds one is quoted too.
  const quotes = (value: unknown) => typeof value === "string" && /[;\t]/.test(value);
  return `${BYTE_ORDER_MARK}${Papa.unparse([columns.map(headerOf), ...rows], { escapeFormulae: FORMULA_START, quotes })}\r\n`;
}

import { basisWords } from "../../../wasm/wording/contracts.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { comparisonTable } from "./comparison.ts";
import { orderTable } from "./plan-tables.ts";
import type { Column, Source, Table } from "./report.ts";
import {
  breakEvenTable,
  type Cell,
  headerOf,
  inCurrency,
  LINE_COLUMNS,
  lineCells,
  ORIGIN_WORDS,
  type Report,
  sourcesOf,
} from "./report.ts";

/** Makes text inert in Markdown, its tables, and the mathematics that `$` opens on some hosts. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>|#~$&]/g, "\\$&")
    .replace(/^(\d+)([.)]) /, "$1\\$2 ")
    .replace(/^[-+=]/, "\\$&");
}

const SIGNIFICANT = new Intl.NumberFormat("en", { maximumSignificantDigits: 6, useGrouping: false });

function written(cell: Cell): string {
  if (cell === null) return "";
  if (typeof cell === "string") return plain(cell);
  return Math.abs(cell) >= 1e5 ? cell.toFixed(0) : SIGNIFICANT.format(cell);
}

function table(headers: Column[], cells: Cell[][]): string {
  const { columns, rows } = inCurrency({ columns: headers, rows: cells });
  const rule = columns.map((_, at) => (rows.some((row) => typeof row[at] === "number") ? "--:" : "---"));
  const lines = [columns.map(headerOf).map(plain), rule, ...rows.map((row) => row.map(written))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function list(items: string[]): string {
  return items.map((item) => `- ${plain(item)}`).join("\n");
}

/** With a column for each option, since the measures are too many to stand side by side. */
function turned(given: Table): string {
  const { columns, rows } = inCurrency(given);
  const [names, ...measures] = columns.map((column, at) => [headerOf(column), ...rows.map((row) => row[at])]);
  return table(names.map(String), measures);
}

function cited({ text, link, labels }: Source): string {
  const name = link ? `[${plain(text)}](<${link.replace(/[<>\\]/g, encodeURIComponent)}>)` : plain(text);
  return `- ${name}: ${plain(labels.join("; "))}`;
}

export function toMarkdown(report: Report, link: string | null): string {
  const { result } = report;
  const breakEvens = breakEvenTable(report).rows.map((row) => String(row.at(-1)));
  const orders = orderTable(report);
  const sources = sourcesOf([...report.assumptions, ...pricedIn(result).flatMap(({ lines }) => lines)]);
  const bills = pricedIn(result).flatMap((option) => [
    `### ${plain(option.label)}`,
    table(
      ["Line", ...LINE_COLUMNS],
      [...option.lines.map((line) => [line.label, ...lineCells(line)]), ["Total", null, null, null, option.total_usd]],
    ),
    list(option.notes ?? []),
  ]);
  const assumptions = report.assumptions.map((row) => [
    ...[row.owner, row.label, row.value, row.unit],
    ORIGIN_WORDS[row.origin],
  ]);
  const blocks = [
    `# ${plain(report.title)}`,
    plain(report.verdict.join(" ")),
    turned(comparisonTable(report)),
    list(result.warnings),
    `${plain(`${report.priceDate}, in ${basisWords(result)}`)}. Made with flopcost ${plain(result.engine_version)}.`,
    link && `[Open it in the calculator](<${link}>)`,
    breakEvens.length > 0 && `## Break-evens\n\n${list(breakEvens)}`,
    orders.rows.length > 0 && `## Orders\n\n${table(orders.columns, orders.rows)}`,
    "## The bill",
    ...bills,
    "## Assumptions",
    table(["Applies to", "Input", "Value", "Unit", "Origin"], assumptions),
    "## Sources",
    sources.map(cited).join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

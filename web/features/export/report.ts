/** The answer as plain tables, which every export reads, so that they agree with the screen and with one another. */

import type { Field, Line, Origin, Sourced } from "../../../wasm/types.ts";
import { currency, fromUsd, unitShown } from "../../../wasm/wording/currency.ts";
import { flipSentence } from "../../../wasm/wording/flips.ts";
import { citationOf, citationText } from "../../../wasm/wording/sources.ts";
import { type Facts, pricedIn, standingOf } from "../../../wasm/wording/standing.ts";

export type Cell = string | number | null;

/** A header, or a column of US dollars, which `inCurrency` converts for whoever writes the table out. */
export type Column = string | { name: string; per?: string; converted?: true };

export const amount = (name: string): Column => ({ name });
export const price = (name: string, per: string): Column => ({ name, per });

export const headerOf = (column: Column) =>
  typeof column === "string" ? column : `${column.name} (${currency().code}${column.per ? ` per ${column.per}` : ""})`;

/** Numbers are bare; their units are in the headers. */
export interface Table {
  columns: Column[];
  rows: Cell[][];
}

export type NamedTable = Table & { name: string };

export function inCurrency({ columns, rows }: Table): Table {
  const inDollars = columns.map((column) => typeof column !== "string" && !column.converted);
  return {
    columns: columns.map((column) => (typeof column === "string" ? column : { ...column, converted: true })),
    rows: rows.map((row) => row.map((cell, at) => (inDollars[at] && typeof cell === "number" ? fromUsd(cell) : cell))),
  };
}

/** An input's value, for a column in which only some are money. */
export const inputCell = (field: Pick<Field, "dimension"> | undefined, value: Cell): Cell =>
  field?.dimension === "money" && typeof value === "number" ? fromUsd(value) : value;

export interface Assumption extends Sourced {
  path: string;
  /** The option that it belongs to, if any. */
  owner: string;
  label: string;
  value: Cell;
  unit: string;
  /** The value and its unit as the page shows them. */
  shown: string;
}

export interface Report extends Facts {
  title: string;
  verdict: string[];
  /** "Prices as of ..." */
  priceDate: string;
  /** For each option, the utilisation at which it beats the result's `payback_against`: "above 33%". */
  cheaperAt?: Map<string, string>;
  assumptions: Assumption[];
  fieldAt: (path: string) => Field | undefined;
}

export const ORIGIN_WORDS: Record<Origin, string> = {
  listed: "listed",
  derived: "derived",
  assumed: "assumed",
  yours: "yours",
  pinned: "from the link",
};

const PROVENANCE = ["Origin", "Publisher", "As of", "Source"];

function provenance(sourced: Sourced): Cell[] {
  const { origin, source, as_of } = sourced;
  return [ORIGIN_WORDS[origin], source ? citationOf(sourced).publisher : null, as_of ?? null, source ?? null];
}

export const LINE_COLUMNS: Column[] = [
  "Quantity",
  "Unit",
  { name: "Rate", per: "unit", converted: true },
  amount("Amount"),
];

/** Where the quantity is money, the rate is a share of it. */
export function lineCells({ dimension, quantity, unit, rate_usd: rate, amount_usd }: Line): Cell[] {
  const share = dimension === "money";
  return [share ? fromUsd(quantity) : quantity, unitShown(unit), share ? rate : fromUsd(rate), amount_usd];
}

export function billTable({ result }: Report): Table {
  return {
    columns: ["Option", "Line", "Category", ...LINE_COLUMNS, ...PROVENANCE],
    rows: pricedIn(result).flatMap((option) =>
      option.lines.map((line) => [option.label, line.label, line.category, ...lineCells(line), ...provenance(line)]),
    ),
  };
}

function byMonth({ result }: Report, key: "payments_usd" | "committed_payments_usd" | "cash_flow_usd"): Table {
  const flows = pricedIn(result).map((option) => ({ label: option.label, usd: option[key] ?? [] }));
  const length = Math.max(0, ...flows.map((flow) => flow.usd.length));
  return {
    columns: ["Month", ...flows.map((flow) => amount(flow.label))],
    rows: Array.from({ length }, (_, month) => [month, ...flows.map((flow) => flow.usd[month] ?? 0)]),
  };
}

/** What leaves the bank: a purchase falls whole in its month, even where a job is charged only a share of it. */
export const cashFlowTable = (report: Report) => byMonth(report, "payments_usd");

/** The payments that cannot be cancelled once an option is signed. */
export const signedForTable = (report: Report) => byMonth(report, "committed_payments_usd");

/** Each column sums to its option's total. */
export const costFlowTable = (report: Report) => byMonth(report, "cash_flow_usd");

export function breakEvenTable(report: Report): Table {
  const standing = standingOf(report);
  const label = (id: string) => report.result.options.find((option) => option.id === id)?.label ?? id;
  return {
    columns: ["Option", "Beats", "Input", "When it is", "Break-even", "As far as", "Now", "In words"],
    rows: (report.insights?.flips ?? []).map((flip) => [
      ...[label(flip.option), label(flip.against), flip.path, flip.wins],
      ...[flip.value, flip.until, flip.current].map((value) => inputCell(report.fieldAt(flip.path), value)),
      flipSentence(flip, standing),
    ]),
  };
}

export function sensitivityTable(report: Report): Table {
  const { between, inputs = [] } = report.sensitivity ?? {};
  const [first, second] = (between ?? []).map(standingOf(report).name);
  const saving = (end: string) => amount(`Saving with ${first} over ${second}, at the ${end} end`);
  return {
    columns: ["Input", "Path", "Now", "Low", "High", saving("low"), saving("high")],
    rows: inputs.map((swing) => [
      ...[swing.label, swing.path],
      ...[swing.value, swing.low, swing.high].map((value) => inputCell(report.fieldAt(swing.path), value)),
      ...[swing.gap_at_low_usd, swing.gap_at_high_usd],
    ]),
  };
}

export function assumptionsTable(assumptions: Assumption[]): Table {
  return {
    columns: ["Applies to", "Input", "Value", "Unit", ...PROVENANCE, "Path"],
    rows: assumptions.map((row) => [row.owner, row.label, row.value, row.unit, ...provenance(row), row.path]),
  };
}

export type Cited = Sourced & { label: string };

export interface Source {
  /** "Epoch AI, 12 Mar 2026". */
  text: string;
  link?: string;
  /** What rests on it. */
  labels: string[];
}

/** Each publisher and date behind these figures, once. */
export function sourcesOf(used: Cited[]): Source[] {
  const sources = new Map<string, Source>();
  for (const figure of used.filter(({ source }) => source)) {
    const citation = citationOf(figure);
    const text = citationText(citation);
    const { link = citation.link, labels = [] } = sources.get(text) ?? {};
    sources.set(text, { text, link, labels: [...new Set([...labels, figure.label])] });
  }
  return [...sources.values()];
}

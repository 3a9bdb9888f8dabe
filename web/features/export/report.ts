/** The answer as plain tables, which every export reads, so that they agree with the screen and with one another. */

import type { OptionResult, Origin, PricedOption, Result, Scenario, Simulation, Sourced } from "../../../wasm/types.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { bestWord } from "../../parts/charts/option-summary.ts";

export type Cell = string | number | null;

/** A header, and for money which kind it is. */
export type Column = string | { header: string; money: "amount" | "price" };

export const amount = (name: string): Column => ({ header: `${name} (USD)`, money: "amount" });
export const price = (name: string, per: string): Column => ({ header: `${name} (USD per ${per})`, money: "price" });
export const headerOf = (column: Column) => (typeof column === "string" ? column : column.header);

/** Numbers are bare; their units are in the headers. */
export interface Table {
  columns: Column[];
  rows: Cell[][];
}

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

export interface Report {
  title: string;
  verdict: string[];
  /** "Prices as of ..." */
  priceDate: string;
  scenario: Scenario;
  result: Result;
  simulation?: Simulation;
  assumptions: Assumption[];
}

export const ORIGIN_WORDS: Record<Origin, string> = {
  listed: "listed",
  derived: "derived",
  assumed: "assumed",
  yours: "yours",
  pinned: "from the link",
};

function statusOf(option: OptionResult, result: Result): string {
  if (option.status !== "ok") return option.status;
  if (option.conditional) return "conditional";
  return option.id === result.decision.winner ? bestWord(result) : "priced";
}

type Odds = Simulation["options"][number] | undefined;

const COMPARISON: [Column, (option: PricedOption, odds: Odds) => Cell | undefined][] = [
  [amount("Total"), (option) => option.total_usd],
  [amount("Present value"), (option) => option.present_usd],
  [amount("Present value, P10"), (_, odds) => odds?.p10_usd],
  [amount("Present value, P90"), (_, odds) => odds?.p90_usd],
  ["Chance of being cheapest (share of 1)", (option, odds) => (option.conditional ? null : odds?.chance_cheapest)],
  [amount("Due on signing"), (option) => option.upfront_usd],
  [amount("Committed"), (option) => option.committed_usd],
  ["Nodes", (option) => option.nodes],
  ["Accelerators", (option) => option.accelerators],
  ["Duration (days)", (option) => option.days],
  [amount("Monthly cost"), (option) => option.monthly_usd],
  [price("Input", "million tokens"), (option) => option.token_prices?.usd_per_million_input_tokens],
  [price("Output", "million tokens"), (option) => option.token_prices?.usd_per_million_output_tokens],
  ["Energy (kWh)", (option) => option.energy_kwh],
  ["Emissions (kg CO2e)", (option) => option.co2e_kg],
];

export function comparisonTable({ result, simulation }: Report): Table {
  const odds = ({ id }: PricedOption) => simulation?.options.find((option) => option.id === id);
  const priced = pricedIn(result);
  const figures = COMPARISON.filter(
    ([, figure], at) => at < 2 || priced.some((option) => figure(option, odds(option)) != null),
  );
  return {
    columns: ["Option", "Status", ...figures.map(([header]) => header), "Price date", "Note"],
    rows: result.options.map((option) => [
      option.label,
      statusOf(option, result),
      ...figures.map(([, figure]) => (option.status === "ok" ? (figure(option, odds(option)) ?? null) : null)),
      option.price_as_of ?? null,
      reasonSentence(option) || null,
    ]),
  };
}

function provenance({ origin, source, as_of }: Sourced): Cell[] {
  return [ORIGIN_WORDS[origin], source ?? null, as_of ?? null];
}

export function billTable({ result }: Report): Table {
  const figures = ["Quantity", "Unit", price("Rate", "unit"), amount("Amount")];
  return {
    columns: ["Option", "Line", "Category", ...figures, "Origin", "Source", "As of"],
    rows: pricedIn(result).flatMap((option) =>
      option.lines.map((line) => [
        ...[option.label, line.label, line.category, line.quantity, line.unit, line.rate_usd, line.amount_usd],
        ...provenance(line),
      ]),
    ),
  };
}

export function cashFlowTable({ result }: Report): Table {
  const flows = pricedIn(result).map((option) => ({ label: option.label, usd: option.payments_usd ?? [] }));
  const length = Math.max(0, ...flows.map((flow) => flow.usd.length));
  return {
    columns: ["Month", ...flows.map((flow) => amount(flow.label))],
    rows: Array.from({ length }, (_, month) => [month, ...flows.map((flow) => flow.usd[month] ?? 0)]),
  };
}

export function assumptionsTable(assumptions: Assumption[]): Table {
  return {
    columns: ["Applies to", "Input", "Value", "Unit", "Origin", "Source", "As of", "Path"],
    rows: assumptions.map((row) => [row.owner, row.label, row.value, row.unit, ...provenance(row), row.path]),
  };
}

/** Each source behind a price or an input, once, after the first thing that rests on it. */
export function sourcesOf({ result, assumptions }: Report): string[] {
  const cited = new Map<string, string>();
  const used = [...assumptions, ...pricedIn(result).flatMap((option) => option.lines)];
  for (const { label, source, as_of } of used) {
    const citation = `${source} (${as_of})`;
    if (source && as_of && !cited.has(citation)) cited.set(citation, `${label}: ${citation}`);
  }
  return [...cited.values()];
}

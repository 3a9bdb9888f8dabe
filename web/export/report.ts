/** The answer as plain tables, which every export reads, so that they agree with the screen and with one another. */
import type { OptionResult, Origin, PricedOption, Result, Scenario, Sourced } from "../../wasm/types.ts";

export type Cell = string | number | null;

/** Numbers are bare; their units are in the headers. */
export interface Table {
  columns: string[];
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
  assumptions: Assumption[];
}

export const ORIGIN_WORDS: Record<Origin, string> = {
  listed: "listed",
  derived: "derived",
  assumed: "assumed",
  yours: "yours",
  pinned: "from the link",
};

export function pricedOptions(result: Result): PricedOption[] {
  return result.options.filter((option) => option.status === "ok");
}

export function standing(option: OptionResult, result: Result): string {
  if (option.status !== "ok") return option.status;
  if (option.conditional) return "conditional";
  return option.id === result.cheapest ? "cheapest" : "priced";
}

const COMPARISON: [string, (option: PricedOption) => Cell | undefined][] = [
  ["Total (USD)", (option) => option.total_usd],
  ["Present value (USD)", (option) => option.present_usd],
  ["Present value, low (USD)", (option) => option.low_usd],
  ["Present value, high (USD)", (option) => option.high_usd],
  ["Due on signing (USD)", (option) => option.upfront_usd],
  ["Committed (USD)", (option) => option.committed_usd],
  ["Nodes", (option) => option.nodes],
  ["Accelerators", (option) => option.accelerators],
  ["Duration (days)", (option) => option.days],
  ["Monthly cost (USD)", (option) => option.monthly_usd],
  ["Input (USD per million tokens)", (option) => option.token_prices?.usd_per_million_input_tokens],
  ["Output (USD per million tokens)", (option) => option.token_prices?.usd_per_million_output_tokens],
  ["Energy (kWh)", (option) => option.energy_kwh],
  ["Emissions (kg CO2e)", (option) => option.co2e_kg],
];

export function comparisonTable(result: Result): Table {
  const priced = pricedOptions(result);
  const figures = COMPARISON.filter(([, figure], at) => at < 2 || priced.some((option) => figure(option) != null));
  return {
    columns: ["Option", "Status", ...figures.map(([header]) => header), "Price date", "Note"],
    rows: result.options.map((option) => [
      option.label,
      standing(option, result),
      ...figures.map(([, figure]) => (option.status === "ok" ? (figure(option) ?? null) : null)),
      option.price_as_of ?? null,
      option.reason ?? null,
    ]),
  };
}

function provenance({ origin, source, as_of }: Sourced): Cell[] {
  return [ORIGIN_WORDS[origin], source ?? null, as_of ?? null];
}

export function billTable(result: Result): Table {
  const figures = ["Quantity", "Unit", "Rate (USD per unit)", "Amount (USD)"];
  return {
    columns: ["Option", "Line", "Category", ...figures, "Origin", "Source", "As of"],
    rows: pricedOptions(result).flatMap((option) =>
      option.lines.map((line) => [
        ...[option.label, line.label, line.category, line.quantity, line.unit, line.rate_usd, line.amount_usd],
        ...provenance(line),
      ]),
    ),
  };
}

export function cashFlowTable(result: Result): Table {
  const flows = pricedOptions(result).map((option) => ({ label: option.label, usd: option.cash_flow_usd ?? [] }));
  const length = Math.max(0, ...flows.map((flow) => flow.usd.length));
  return {
    columns: ["Month", ...flows.map((flow) => `${flow.label} (USD)`)],
    rows: Array.from({ length }, (_, month) => [month, ...flows.map((flow) => flow.usd[month] ?? 0)]),
  };
}

export function assumptionsTable(assumptions: Assumption[]): Table {
  return {
    columns: ["Applies to", "Input", "Value", "Unit", "Origin", "Source", "As of", "Path"],
    rows: assumptions.map((row) => [row.owner, row.label, row.value, row.unit, ...provenance(row), row.path]),
  };
}

/** Each published source behind a price or an input, once, with its dates. */
export function sourcesOf({ result, assumptions }: Report): string[] {
  const dates = new Map<string, Set<string>>();
  for (const { source, as_of } of [...pricedOptions(result).flatMap((option) => option.lines), ...assumptions]) {
    if (source && as_of) dates.set(source, (dates.get(source) ?? new Set()).add(as_of));
  }
  return [...dates].map(([source, asOf]) => `${source} (${[...asOf].sort().join(", ")})`);
}

/** The few inputs that a board must see: the question as it was put, and those that move the answer. */
import { keyOf, optionIdOf } from "../../../wasm/paths.ts";
import type { Swing } from "../../../wasm/types.ts";
import { capitalised, fieldValue, percent, uncapitalised, usd } from "../../../wasm/wording/format.ts";
import { citationOf, citationText } from "../../../wasm/wording/sources.ts";
import { type Standing, standingOf } from "../../../wasm/wording/standing.ts";
import { fieldAt, labelOfPath } from "../../store/store.ts";
import type { MemoTable } from "./memo-tables.ts";
import type { Assumption, Report } from "./report.ts";

const SWINGS_SHOWN = 4;
const SWINGS_ASSUMED = 8;
const MOST_ASSUMPTIONS = 18;
const SPEED_FACTOR = "speed_factor";

/** These define the work or an option's price, whether or not anyone stated them. */
const DEFINING = new Set([
  ...["method", "precision", "discount_rate", "rent_change_per_year"],
  ...["usd_per_node_hour", "usd_per_node", "life_months", "resale_share", "tokens_per_s_per_accelerator"],
  ...["usd_per_million_input_tokens", "usd_per_million_output_tokens"],
]);

export function assumptionsThatMatter(report: Report): Assumption[] {
  const { leader, runnerUp, scenario } = standingOf(report);
  const moving = (report.sensitivity?.inputs ?? []).slice(0, SWINGS_ASSUMED).map(({ path }) => path);
  /** 0 matters most. */
  function rank({ path, origin, value }: Assumption): number | undefined {
    const id = optionIdOf(path);
    const key = keyOf(path);
    if (value === 0 || key === SPEED_FACTOR || path.startsWith("workload.model.")) return undefined;
    if (id === undefined) return origin === "yours" || DEFINING.has(key) ? 0 : moving.includes(path) ? 2 : undefined;
    if (typeof value !== "number") return undefined;
    const contends = id === leader?.id || id === runnerUp?.id;
    if (contends && DEFINING.has(key)) return 1;
    if (moving.includes(path)) return 2;
    const typed = origin === "yours" && !scenario.options.find((option) => option.id === id)?.suggested;
    return contends && typed ? 3 : undefined;
  }
  const ranked = [0, 1, 2, 3].flatMap((level) => report.assumptions.filter((row) => rank(row) === level));
  const kept = new Set(ranked.slice(0, MOST_ASSUMPTIONS));
  return report.assumptions.filter((row) => kept.has(row));
}

function basis(row: Assumption): string {
  const cited = citationOf(row);
  if (row.origin === "yours") return "Stated";
  if (row.origin === "derived") return "Estimated";
  if (row.origin === "assumed") return cited.link ? `Assumed, from ${cited.publisher}` : "Assumed";
  return citationText(cited) || "As shared";
}

export function assumptionRows(assumptions: Assumption[]): MemoTable {
  const name = ({ path, owner, label }: Assumption) => (optionIdOf(path) ? `${owner}: ${uncapitalised(label)}` : label);
  return {
    columns: ["Assumption", "Value", "Basis"],
    rows: assumptions.map((row) => [name(row), row.shown, basis(row)]),
    prose: 3,
  };
}

function swingWords({ path, low, high }: Swing, { Name }: Standing): string {
  const id = optionIdOf(path);
  if (!id || keyOf(path) !== SPEED_FACTOR) {
    return `${labelOfPath(path)}, ${[low, high].map((end) => fieldValue(fieldAt(path), end)).join(" to ")}`;
  }
  return `${Name(id)}: speed, ${percent(low)} to ${percent(high)} of the estimate`;
}

export function swingsTable(standing: Standing): MemoTable {
  const { between, inputs = [] } = standing.sensitivity ?? {};
  const [first, second] = (between ?? []).map(standing.name);
  const lead = (gap: number | null) =>
    gap === null ? "One cannot do it" : capitalised(`${gap < 0 ? second : first} by ${usd(Math.abs(gap))}`);
  return {
    columns: ["If this were at either end of its range", "Cheaper at the low end", "Cheaper at the high end"],
    rows: inputs
      .slice(0, SWINGS_SHOWN)
      .map((swing) => [swingWords(swing, standing), lead(swing.gap_at_low_usd), lead(swing.gap_at_high_usd)]),
    prose: 3,
  };
}

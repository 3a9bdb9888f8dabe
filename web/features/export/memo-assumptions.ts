/** The few inputs that a board must see: the question as it was put, and those that move the answer. */
import { keyOf, optionIdOf } from "../../../wasm/paths.ts";
import type { Swing } from "../../../wasm/types.ts";
import { fieldValue, percent, uncapitalised, usd } from "../../../wasm/wording/format.ts";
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
  if (row.origin === "derived") return cited.link ? `Worked out from ${cited.publisher}` : "Estimated";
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

function range({ path, low, high }: Swing): string {
  if (keyOf(path) === SPEED_FACTOR) return `${percent(low)} to ${percent(high)} of the estimate`;
  const [from, to] = [low, high].map((end) => fieldValue(fieldAt(path), end));
  return `${from.split(" ")[0]} to ${to}`;
}

export function swingsTable({ sensitivity, Name }: Standing): MemoTable {
  const lead = (gap: number | null) =>
    gap === null ? "not compared" : `${usd(Math.abs(gap))} ${gap < 0 ? "dearer" : "cheaper"}`;
  const name = ({ path }: Swing) =>
    keyOf(path) === SPEED_FACTOR ? `${Name(optionIdOf(path) ?? "")}: speed` : labelOfPath(path);
  return {
    columns: ["Uncertain figure", "Its range", "At the low end", "At the high end"],
    rows: (sensitivity?.inputs ?? [])
      .slice(0, SWINGS_SHOWN)
      .map((swing) => [name(swing), range(swing), lead(swing.gap_at_low_usd), lead(swing.gap_at_high_usd)]),
    prose: 2,
  };
}

export function swingNotes({ sensitivity, name }: Standing): string[] {
  const [first, second] = (sensitivity?.between ?? []).map(name);
  return [`Each row sets the cost of ${first} against that of ${second}, with all else unchanged.`];
}

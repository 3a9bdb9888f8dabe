/** What the main chart says of each option, best first, in the measure being decided. */
import type { OptionResult, Result, Simulation } from "../../../wasm/types.ts";
import { duration, usd } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { bestFirst, bestWord, caveatsOf, statusWord } from "./option-summary.ts";

export interface BarRow {
  id: string;
  label: string;
  /** "cheapest", on the winner and on what ties with it. */
  mark?: string;
  figure: string;
  /** What must be known beside the figure, or why there is none. */
  remark: string;
  /** Its figure holds only on a condition, so it cannot win and is drawn hollow. */
  hollow: boolean;
  /** These are shares of the chart's width. An option with no price has none. */
  length?: number;
  likely?: [low: number, high: number];
}

function likelyCost(id: string, simulation: Simulation | undefined): BarRow["likely"] {
  const { p10_usd: low, p90_usd: high } = simulation?.options.find((option) => option.id === id) ?? {};
  return typeof low === "number" && typeof high === "number" ? [low, high] : undefined;
}

function rowOf(option: OptionResult, result: Result, simulation: Simulation | undefined): BarRow {
  const { id, label } = option;
  if (option.status !== "ok") {
    return { id, label, figure: statusWord(option), remark: reasonSentence(option), hollow: false };
  }
  const { winner, ties, objective } = result.decision;
  const mark = id === winner || ties.includes(id) ? bestWord(result) : undefined;
  const common = { id, label, mark, hollow: option.conditional === true };
  if (objective === "time") {
    const days = option.days ?? 0;
    const remark = [usd(option.present_usd), ...caveatsOf(option)].join(" · ");
    return { ...common, figure: duration(days), remark, length: days };
  }
  return {
    ...common,
    figure: usd(option.present_usd),
    remark: caveatsOf(option).join(" · "),
    length: option.present_usd,
    likely: likelyCost(id, simulation),
  };
}

export function barRows(result: Result, simulation: Simulation | undefined): BarRow[] {
  const rows = bestFirst(result).map((option) => rowOf(option, result, simulation));
  const longest = Math.max(...rows.flatMap(({ length = 0, likely = [] }) => [length, ...likely])) || 1;
  const share = (amount: number) => Math.max(0, amount) / longest;
  return rows.map(({ length, likely, ...row }) => ({
    ...row,
    length: length === undefined ? undefined : share(length),
    likely: likely && [share(likely[0]), share(likely[1])],
  }));
}

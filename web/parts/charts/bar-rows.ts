/** What the main chart says of each option, best first, in the measure being decided. */
import type { OptionResult, Result, Simulation } from "../../../wasm/types.ts";
import { caveatTags } from "../../../wasm/wording/caveats.ts";
import { dateIn, duration, usd } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { nameOf } from "../../store/store.ts";
import { bestFirst, bestWord, statusWord } from "./option-summary.ts";

export interface BarRow {
  id: string;
  label: string;
  /** "cheapest", on the winner and on what ties with it. */
  mark?: string;
  figure: string;
  /** What must be known beside the figure. */
  caveats: string[];
  /** The figure's counterpart, such as the cost of a time, or why there is no figure. */
  remark?: string;
  /** Its figure holds only on a condition, so it cannot win and is drawn hollow. */
  hollow: boolean;
  /** These are shares of the chart's width. An option with no price has none. */
  length?: number;
  /** It runs past the chart's edge, and is drawn with a break in it. */
  broken?: boolean;
  /** The part of a time that passes before the job can start. */
  wait?: number;
  likely?: [low: number, high: number];
}

/** A range any narrower, as a share of the chart, would be a speck on the end of its bar. */
const NARROWEST_RANGE = 0.01;

function likelyCost(id: string, simulation: Simulation | undefined): BarRow["likely"] {
  const { p10_usd: low, p90_usd: high } = simulation?.options.find((option) => option.id === id) ?? {};
  return typeof low === "number" && typeof high === "number" ? [low, high] : undefined;
}

function rowOf(option: OptionResult, result: Result, simulation: Simulation | undefined): BarRow {
  const { id, label } = option;
  if (option.status !== "ok") {
    return { id, label, figure: statusWord(option), remark: reasonSentence(option), caveats: [], hollow: false };
  }
  const { winner, ties, twins, objective } = result.decision;
  const mark = id === winner || ties.includes(id) ? bestWord(result) : undefined;
  const common = { id, label, mark, caveats: caveatTags(option), hollow: option.conditional === true };
  if (objective === "time") {
    const { finish_day: finish = option.days ?? 0, start_day: wait } = option;
    const late = wait ? `, after ${duration(wait)} of waiting to start` : "";
    const remark = `${usd(option.present_usd)}, done by ${dateIn(finish)}${late}`;
    return { ...common, figure: duration(finish), remark, length: finish, wait };
  }
  return {
    ...common,
    figure: usd(option.present_usd),
    remark: Object.hasOwn(twins, id) ? `No mix does better than ${nameOf(twins[id])} alone.` : undefined,
    length: option.present_usd,
    likely: likelyCost(id, simulation),
  };
}

/** Scaling to a bar this many times the best would flatten the close race that the chart is there to show. */
const FARTHEST_DRAWN = 8;
/** Keeps a broken bar clearly longer than any whole one. */
const ROOM_FOR_BREAK = 1.25;

/** The amount at the chart's right edge. The rows come best first. */
function fullWidth(rows: BarRow[]): number {
  const best = rows.find(({ length = 0 }) => length > 0)?.length ?? 1;
  const near = rows.filter(({ length = 0 }) => length <= FARTHEST_DRAWN * best);
  const longest = Math.max(best, ...near.flatMap(({ length = 0, likely = [] }) => [length, ...likely]));
  return near.length < rows.length ? longest * ROOM_FOR_BREAK : longest;
}

export function barRows(result: Result, simulation: Simulation | undefined): BarRow[] {
  const rows = bestFirst(result).map((option) => rowOf(option, result, simulation));
  const edge = fullWidth(rows);
  const share = (amount: number) => Math.min(1, Math.max(0, amount) / edge);
  return rows.map(({ length, wait, likely, ...row }) => {
    const broken = length !== undefined && length > edge;
    const ranged = likely && !broken && share(likely[1]) - share(likely[0]) > NARROWEST_RANGE;
    return {
      ...row,
      broken,
      length: length === undefined ? undefined : share(length),
      wait: wait && share(wait),
      likely: ranged ? [share(likely[0]), share(likely[1])] : undefined,
    };
  });
}

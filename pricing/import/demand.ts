// From accelerators in use over time to the share of time spent at each level.

import { LIMITS } from "./limits.ts";
import { Refusal } from "./refusal.ts";
import { DAY_MS, HOUR_MS, isoTime } from "./time.ts";
import type { Gap, ImportedUsage } from "./types.ts";

/** In order of time, no two at once. */
export interface Samples {
  /** Elapsed time, which runs on through a change of the clocks. */
  time: number[];
  /** The time as the file has it. */
  written: number[];
  /** NaN where the file has no value. */
  value: number[];
}

const GAPS_LISTED = 50;
const SHARE_STEPS = 1e6;
const LONGEST_STEP_MS = 32 * DAY_MS;
const WEEK_MS = 7 * DAY_MS;
const MONTH_MS = 730 * HOUR_MS;
const LEAST_TREND_WEEKS = 8;

export function median(values: ArrayLike<number>): number {
  return Float64Array.from(values).sort()[(values.length - 1) >> 1];
}

/** How long each sample's value holds. The rest of the time until the next sample is a gap. */
export function holds({ time, value }: Samples, notes: Set<string>): number[] {
  if (value.filter((each) => !Number.isNaN(each)).length < 2) {
    throw new Refusal("Usage needs values at two or more different times.");
  }
  const steps = time.slice(1).map((next, index) => next - time[index]);
  const usual = median(steps);
  if (usual > LONGEST_STEP_MS) {
    throw new Refusal("The samples are more than a month apart. If they are not, write the dates as 2026-01-31.");
  }
  const near = (a: number, b: number) => Math.abs(a - b) <= 0.11 * a;
  const steady = steps.filter(
    (step, at) => near(step, usual) || near(step, steps[at - 1]) || near(step, steps[at + 1]),
  );
  if (steady.length < 0.6 * steps.length) {
    notes.add("The samples are unevenly spaced, so each value is taken to hold until the next.");
    const longest = Math.max(20 * usual, 7 * DAY_MS);
    return steps.map((step) => (step > longest ? usual : step)).concat(usual);
  }
  // The step is judged from the samples nearby, since monitoring keeps older data at a coarser step.
  const stepNear = (index: number) => {
    const sides = [steps.slice(Math.max(0, index - 5), index), steps.slice(index + 1, index + 6)];
    const sure = sides.filter((side) => side.length >= 3).map(median);
    return sure.length > 0 ? Math.max(...sure) : usual;
  };
  const held = steps.map((step, index) => {
    const local = step <= 1.5 * usual ? usual : stepNear(index);
    return step <= 1.5 * local ? step : local;
  });
  // Months differ in length, and the calendar knows the last one's.
  const last = new Date(time[steps.length]);
  const month = new Date(last).setUTCMonth(last.getUTCMonth() + 1) - last.getTime();
  return held.concat(usual >= 28 * DAY_MS && last.getUTCDate() === 1 ? month : stepNear(steps.length));
}

type Level = [accelerators: number, ms: number];

/** Raises levels to the one above, while that adds at most `allowance` accelerator-milliseconds to any group. */
function fold(falling: Level[], allowance: number): Level[] {
  const groups: Level[] = [];
  let added = 0;
  for (const [level, ms] of falling) {
    const group = groups.at(-1);
    added += group ? (group[0] - level) * ms : Infinity;
    if (group && added <= allowance) {
      group[1] += ms;
      continue;
    }
    groups.push([level, ms]);
    added = 0;
    if (groups.length > LIMITS.demandLevels) break;
  }
  return groups;
}

/** At most 64 levels. Time only ever moves to a higher level, so no option's cost is understated. */
function demandOf(msAtLevel: Map<number, number>, totalMs: number): ImportedUsage["demand"] {
  const falling = [...msAtLevel].filter(([level]) => level > 0).sort(([a], [b]) => b - a);
  if (falling.length === 0) throw new Refusal("No accelerator is in use at any time in this file.");
  const fits = (allowance: number) => fold(falling, allowance).length <= LIMITS.demandLevels;
  let [low, high] = [0, fits(0) ? 0 : falling[0][0] * totalMs];
  while (high - low > 1e-3 * high + 1) {
    const middle = (low + high) / 2;
    if (fits(middle)) high = middle;
    else low = middle;
  }
  let [ms, counted] = [0, 0];
  const demand = fold(falling, high).map(([accelerators, levelMs]) => {
    ms += levelMs;
    const share = Math.min(SHARE_STEPS, Math.ceil((ms / totalMs) * SHARE_STEPS - 1e-6)) - counted;
    counted += share;
    return { accelerators, share: share / SHARE_STEPS };
  });
  return demand.filter(({ share }) => share > 0).reverse();
}

/** The steady growth that fits the weekly means, by least squares on their logarithms, if it stands out from the noise. */
function trendOf(
  { time, value }: Samples,
  held: number[],
  totalMs: number,
  gapsAreIdle: boolean,
): ImportedUsage["trend"] {
  const end = time[time.length - 1] + held[time.length - 1];
  const weeks = Math.floor((end - time[0]) / WEEK_MS);
  if (weeks < LEAST_TREND_WEEKS) return undefined;
  // Whole weeks, counted back from the end, so that weekends weigh alike in each.
  const sums = Array.from({ length: weeks }, () => ({ used: 0, ms: 0 }));
  for (let at = 0; at < time.length; at++) {
    const [near, far] = [end - time[at] - held[at], end - time[at]];
    for (let week = Math.floor(near / WEEK_MS); week < weeks && week * WEEK_MS < far && value[at] >= 0; week++) {
      const ms = Math.min(far, (week + 1) * WEEK_MS) - Math.max(near, week * WEEK_MS);
      sums[week].used += ms * value[at];
      sums[week].ms += ms;
    }
  }
  const points = sums.flatMap(({ used, ms }, week) =>
    used > 0 ? { x: -week * WEEK_MS, y: Math.log(used / (gapsAreIdle ? WEEK_MS : ms)) } : [],
  );
  const mean = (of: (point: { x: number; y: number }) => number) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
  const spread = mean(({ x }) => (x - x0) ** 2);
  const slope = mean(({ x, y }) => (x - x0) * (y - y0)) / spread;
  const doubt = Math.sqrt(mean(({ x, y }) => (y - y0 - slope * (x - x0)) ** 2) / spread / (points.length - 2));
  const growth = Number(Math.expm1(slope * MONTH_MS).toFixed(4));
  const isClear = points.length >= Math.max(LEAST_TREND_WEEKS, weeks / 2) && Math.abs(slope) > 2 * doubt;
  // More than half as much again each month is a start or a stop, and no trend to plan on.
  if (!isClear || Math.abs(growth) < 0.001 || Math.abs(growth) > 0.5) return undefined;
  const atEnd = value.map((each, at) => each * Math.exp(slope * (end - time[at] - held[at] / 2)));
  return { growth_per_month: growth, demand: demandOf(timeAtLevels(atEnd, held), totalMs) };
}

function timeAtLevels(value: number[], held: number[]): Map<number, number> {
  const msAtLevel = new Map<number, number>();
  for (let at = 0; at < value.length; at++) {
    const level = Math.ceil(value[at] - 1e-6);
    if (level > 0 && held[at] > 0) msAtLevel.set(level, (msAtLevel.get(level) ?? 0) + held[at]);
  }
  return msAtLevel;
}

export type Summary = Pick<ImportedUsage, "demand" | "gaps" | "span" | "peak" | "mean" | "trend">;

/** `held` is how long each value holds. */
export function summarise(
  samples: Samples,
  held: number[],
  notes: Set<string>,
  { zoned = false, gapsAreIdle = false },
): Summary {
  const { time, written, value } = samples;
  const gaps: { from: number; ms: number; end: number }[] = [];
  let [covered, used, peak, measured] = [0, 0, 0, 0];
  for (let at = 0; at < time.length; at++) {
    const ms = Number.isNaN(value[at]) ? 0 : held[at];
    const end = time[at + 1] ?? time[at] + held[at];
    if (ms > 0) {
      covered += ms;
      used += ms * value[at];
      peak = Math.max(peak, value[at]);
      measured += 1;
    }
    const last = gaps.at(-1);
    if (last && last.end === time[at] + ms) Object.assign(last, { ms: last.ms + end - last.end, end });
    else if (time[at] + ms < end - 0.01) gaps.push({ from: written[at] + ms, ms: end - time[at] - ms, end });
  }
  const gapMs = gaps.reduce((sum, { ms }) => sum + ms, 0);
  const counted = covered + (gapsAreIdle ? gapMs : 0);
  const demand = demandOf(timeAtLevels(value, held), counted);
  const mean = used / counted;
  const excess = demand.reduce((sum, { accelerators, share }) => sum + accelerators * share, 0) / mean - 1;
  if (excess > 0.0005) {
    notes.add(
      `Rounding up to whole accelerators, in ${LIMITS.demandLevels} levels at most, adds ${(100 * excess).toFixed(1)}% to the mean.`,
    );
  }
  if (gapMs > 0) {
    const share = ((100 * gapMs) / (gapMs + covered)).toPrecision(2);
    const meaning = gapsAreIdle ? "It is counted as idle." : "It is left out, not counted as idle.";
    notes.add(`${Number(share)}% of the time has no samples. ${meaning}`);
  }
  const stretch = (from: number, to: number, ms: number): Gap => ({
    from: isoTime(from, zoned),
    to: isoTime(to, zoned),
    hours: ms / HOUR_MS,
  });
  const longest = gaps.sort((a, b) => b.ms - a.ms).slice(0, GAPS_LISTED);
  const last = time.length - 1;
  const whole = stretch(written[0], written[last] + held[last], covered + gapMs);
  const trend = trendOf(samples, held, counted, gapsAreIdle);
  return {
    demand,
    gaps: longest.sort((a, b) => a.end - b.end).map(({ from, ms }) => stretch(from, from + ms, ms)),
    span: { ...whole, gap_hours: gapMs / HOUR_MS, samples: measured },
    peak,
    mean,
    ...(trend && { trend }),
  };
}

function placeIn(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Stretches of time in each of which some accelerators are held. */
export class Stretches {
  private readonly times: number[] = [];
  private readonly changes: number[] = [];

  add(from: number, to: number, accelerators: number): void {
    this.times.push(from, to);
    this.changes.push(accelerators, -accelerators);
  }

  /** From the first start to the last end. The time between stretches is idle. */
  summary(notes: Set<string>, zoned: boolean): Summary {
    const edges = Float64Array.from(this.times)
      .sort()
      .filter((edge, at, all) => at === 0 || edge !== all[at - 1]);
    const changes = new Float64Array(edges.length);
    for (let at = 0; at < this.times.length; at++) changes[placeIn(edges, this.times[at])] += this.changes[at];
    const time = Array.from(edges.subarray(0, -1));
    let level = 0;
    const value = time.map((_, at) => {
      level += changes[at];
      // Shares of an accelerator do not cancel exactly.
      return Math.round(level * 1e6) / 1e6 + 0;
    });
    const held = time.map((edge, at) => edges[at + 1] - edge);
    return summarise({ time, written: time, value }, held, notes, { zoned });
  }
}

// From samples of accelerators in use to the share of time spent at each level.

import { LIMITS } from "./limits.ts";
import { Refusal } from "./refusal.ts";
import { DAY_MS, HOUR_MS, isoTime } from "./time.ts";
import type { Gap, ImportedUsage } from "./types.ts";

export interface Sample {
  /** Elapsed time, which runs on through a change of the clocks. */
  time: number;
  /** The time as the file has it. */
  written: number;
  /** NaN where the file has no value. */
  value: number;
}

const GAPS_LISTED = 50;
const SHARE_STEPS = 1e6;
const LONGEST_STEP_MS = 32 * DAY_MS;

function median(values: ArrayLike<number>): number {
  return Float64Array.from(values).sort()[(values.length - 1) >> 1];
}

/** How long each sample's value holds. The rest of the time until the next sample is a gap. */
function holds(samples: Sample[], notes: Set<string>): number[] {
  const steps = samples.slice(1).map(({ time }, index) => time - samples[index].time);
  const usual = median(steps);
  if (usual > LONGEST_STEP_MS) {
    throw new Refusal("The samples are more than a month apart. If they are not, write the dates as 2026-01-31.");
  }
  const near = (a: number, b: number) => Math.abs(a - b) <= 0.11 * a;
  const steady = steps.filter((step, index) =>
    [usual, steps[index - 1], steps[index + 1]].some((other) => near(step, other)),
  );
  if (steady.length < 0.6 * steps.length) {
    notes.add("The samples are unevenly spaced, so each value is taken to hold until the next.");
    const longest = Math.max(20 * usual, 7 * DAY_MS);
    return [...steps.map((step) => (step > longest ? usual : step)), usual];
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
  return [...held, stepNear(steps.length)];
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

export type Summary = Pick<ImportedUsage, "demand" | "gaps" | "span" | "peak" | "mean">;

/** Takes samples in order of time, no two at once. */
export function summarise(samples: Sample[], zoned: boolean, notes: Set<string>): Summary {
  const measured = samples.filter(({ value }) => !Number.isNaN(value)).length;
  if (measured < 2) throw new Refusal("Usage needs values at two or more different times.");
  const held = holds(samples, notes);
  const msAtLevel = new Map<number, number>();
  const gaps: { from: number; ms: number; end: number }[] = [];
  let [covered, used, peak] = [0, 0, 0];
  for (const [index, { time, written, value }] of samples.entries()) {
    const ms = Number.isNaN(value) ? 0 : held[index];
    const end = samples[index + 1]?.time ?? time + held[index];
    if (ms > 0) {
      const level = Math.ceil(value - 1e-9);
      msAtLevel.set(level, (msAtLevel.get(level) ?? 0) + ms);
      [covered, used, peak] = [covered + ms, used + ms * value, Math.max(peak, value)];
    }
    const last = gaps.at(-1);
    if (last && last.end === time + ms) Object.assign(last, { ms: last.ms + end - last.end, end });
    else if (time + ms < end) gaps.push({ from: written + ms, ms: end - time - ms, end });
  }
  const demand = demandOf(msAtLevel, covered);
  const mean = used / covered;
  const excess = demand.reduce((sum, { accelerators, share }) => sum + accelerators * share, 0) / mean - 1;
  if (excess > 0.0005) {
    notes.add(
      `Rounding up to whole accelerators, in ${LIMITS.demandLevels} levels at most, adds ${(100 * excess).toFixed(1)}% to the mean.`,
    );
  }
  const gapMs = gaps.reduce((sum, { ms }) => sum + ms, 0);
  if (gapMs > 0) {
    const share = ((100 * gapMs) / (gapMs + covered)).toPrecision(2);
    notes.add(`${Number(share)}% of the time has no samples. It is left out, not counted as idle.`);
  }
  const stretch = (from: number, to: number, ms: number): Gap => ({
    from: isoTime(from, zoned),
    to: isoTime(to, zoned),
    hours: ms / HOUR_MS,
  });
  const longest = gaps.sort((a, b) => b.ms - a.ms).slice(0, GAPS_LISTED);
  const last = samples.length - 1;
  const whole = stretch(samples[0].written, samples[last].written + held[last], covered + gapMs);
  return {
    demand,
    gaps: longest.sort((a, b) => a.end - b.end).map(({ from, ms }) => stretch(from, from + ms, ms)),
    span: { ...whole, gap_hours: gapMs / HOUR_MS, samples: measured },
    peak,
    mean,
  };
}

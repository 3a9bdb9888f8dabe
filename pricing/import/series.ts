// Putting series in order of time, and adding them up.

import type { Samples } from "./demand.ts";
import { quoted, Refusal } from "./refusal.ts";
import { isoTime } from "./time.ts";
import { isClockChangeNight, undoClockChanges } from "./timeline.ts";

/** In the file's order. */
export interface Series {
  label: string;
  heading: string;
  rows: number[];
  written: number[];
  value: number[];
}

/** The places of some times, from the earliest. */
export function byTime(times: number[]): number[] {
  const places = times.map((_, at) => at);
  return times.some((time, at) => time < times[at - 1]) ? places.sort((a, b) => times[a] - times[b]) : places;
}

export function inOrder({ rows, written, value }: Series, zoned: boolean, notes: Set<string>): Samples {
  const times = zoned ? written : undoClockChanges(written, notes);
  const samples: Samples = { time: [], written: [], value: [] };
  for (const at of byTime(times)) {
    const last = samples.time.length - 1;
    const earlier = samples.value[last];
    if (samples.time[last] !== times[at]) {
      samples.time.push(times[at]);
      samples.written.push(written[at]);
      samples.value.push(value[at]);
    } else if (Number.isNaN(earlier)) samples.value[last] = value[at];
    else if (earlier !== value[at] && !Number.isNaN(value[at])) {
      if (zoned || !isClockChangeNight(written[at])) {
        const advice =
          "Export one row for each full time, or give the role Which series to the column that tells them apart.";
        throw new Refusal(
          `${isoTime(written[at], zoned)} has two values, ${earlier} and ${value[at]}. ${advice}`,
          `row ${rows[at]}`,
        );
      }
      notes.add("Where an hour repeats as the clocks go back, the higher value is used.");
      samples.value[last] = Math.max(earlier, value[at]);
    }
  }
  return samples;
}

/** Without a series that is called a total, or that is the sum of the others. */
export function withoutTotal(all: Series[], nameOf: (series: Series) => string, notes: Set<string>): Series[] {
  const sums = all.map(({ value }) => value.reduce((sum, each) => sum + (each || 0), 0));
  const whole = sums.reduce((sum, each) => sum + each, 0);
  const isSum = ({ value }: Series, at: number) =>
    all.length > 2 &&
    Math.abs(2 * sums[at] - whole) <= 1e-6 * whole &&
    value.every(
      (own, row) => Math.abs(all.reduce((sum, other) => sum + (other.value[row] || 0), 0) - 2 * (own || 0)) < 0.5,
    );
  const isNamed = (series: Series) =>
    /^(?:grand |gpus? )?(?:total|sum|all|overall|gesamt)(?:[ _]gpus?)?$/i.test(nameOf(series));
  const total = all.find(isNamed) ?? all.find(isSum);
  if (total) notes.add(`${quoted(nameOf(total))} is a total, so it is left out of the sum.`);
  return all.filter((series) => series !== total);
}

/** A series with no value at a time when another has one counts as zero there, as Grafana means it. */
export function addUp(all: Samples[], notes: Set<string>): Samples {
  const sums = new Map<number, { time: number; written: number; value: number; parts: number; from: Samples }>();
  for (const from of all) {
    for (const [at, time] of from.time.entries()) {
      const sum = sums.get(time) ?? { time, written: from.written[at], value: Number.NaN, parts: 0, from };
      sums.set(time, sum);
      if (Number.isNaN(from.value[at])) continue;
      sum.value = (sum.value || 0) + from.value[at];
      sum.parts += 1;
      sum.from = from;
    }
  }
  const sorted = [...sums.values()].sort((a, b) => a.time - b.time);
  const turns = sorted.filter(({ parts, from }, index) => parts === 1 && from !== (sorted[index - 1]?.from ?? from));
  if (turns.length > sorted.length / 2) {
    throw new Refusal("The series are sampled at different times, so they cannot be added. Export their sum.");
  }
  notes.add(`${all.length} series are added up.`);
  const isPatchy = sorted.some(({ parts }) => parts > 0 && parts < all.length);
  if (isPatchy) notes.add("Where only some series have a value, the others count as zero.");
  const each = (key: keyof Samples) => sorted.map((sum) => sum[key]);
  return { time: each("time"), written: each("written"), value: each("value") };
}

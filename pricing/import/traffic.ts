// A trace of requests, one or several to a row, as the traffic of a served model.

import { median } from "./demand.ts";
import type { Layout } from "./layout.ts";
import { Refusal, RowFault, SkipLog, type Work } from "./refusal.ts";
import type { Row } from "./table.ts";
import { DAY_MS, HOUR_MS } from "./time.ts";
import { Timeline } from "./timeline.ts";
import type { ImportedTraffic } from "./types.ts";

const MINUTE_MS = 60_000;
const MOST_IN_A_ROW = 1e15;

/** The most requests in any of the clock's minutes or hours. A row that covers longer has its share in each. */
function busiest(times: number[], counts: number[], ms: number, step: number): number {
  const sums = new Map<number, number>();
  let most = 0;
  for (const [at, time] of times.entries()) {
    const sum = (sums.get(Math.floor(time / Math.max(ms, step))) ?? 0) + counts[at];
    sums.set(Math.floor(time / Math.max(ms, step)), sum);
    most = Math.max(most, sum);
  }
  return most * Math.min(1, ms / step);
}

export function* readTraffic(layout: Layout): Work<ImportedTraffic> {
  const { table, columns } = layout;
  const time = layout.one(layout.has("time") ? "time" : "start");
  const [input, output, requests] = [layout.one("input_tokens"), layout.one("output_tokens"), layout.one("requests")];
  if (Math.min(time, input, output) < 0)
    throw new Refusal("A request trace needs each request's time, prompt tokens and reply tokens.");
  const timeline = yield* Timeline.of(layout, [time]);
  const skipped = new SkipLog();
  const areTotals = [input, output].map((column) => requests >= 0 && layout.unit(column) === "in all");
  const [times, counts]: number[][] = [[], []];
  const tokens = [0, 0];
  const add = (row: Row) => {
    table.checkWidth(row, columns.length);
    const when = timeline.at(row, time);
    const [count, ...lengths] = [requests, input, output].map((at) => (at < 0 ? 1 : (table.number(row, at) ?? -1)));
    if (![count, ...lengths].every((value) => value >= 0 && value < MOST_IN_A_ROW))
      throw new RowFault("A count is missing or negative.");
    for (const side of [0, 1]) tokens[side] += lengths[side] * (areTotals[side] ? 1 : count);
    times.push(when);
    counts.push(count);
  };
  yield* table.scan((row) => skipped.attempt(row.number, () => add(row)));
  skipped.insistOnMost(times.length);
  const distinct = Float64Array.from(new Set(times)).sort();
  if (distinct.length < 2) throw new Refusal("A request trace needs two or more different times.");
  const steps = distinct.slice(1).map((next, at) => next - distinct[at]);
  const usual = median(steps);
  const isSummed = usual >= MINUTE_MS && steps.every((each) => each % usual === 0) && distinct.length === times.length;
  if (requests < 0 && isSummed && times.length > 2 && !layout.isChosen(input)) {
    const unknown = layout.all("unknown").find((column) => columns[column].isNumeric);
    const message = "The rows are evenly spaced, so each may sum up many requests, and no column counts them.";
    throw unknown === undefined
      ? layout.ask([input], message, ["input_tokens:per request"])
      : layout.ask([unknown], message, ["requests", "ignore"]);
  }
  const step = requests < 0 ? 0 : usual;
  const ms = distinct[distinct.length - 1] - distinct[0] + step;
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (!tokens[0] || !tokens[1] || !total) throw new Refusal("The requests in this trace have no tokens.");
  const peakMs = ms >= 2 * HOUR_MS ? HOUR_MS : MINUTE_MS;
  if (ms < DAY_MS) table.notes.add("The trace is shorter than a day, so the whole day's average and peak may differ.");
  if (peakMs === MINUTE_MS)
    table.notes.add("With under two hours of requests, the busiest minute stands for the peak.");
  if (step > HOUR_MS) table.notes.add("Each row covers over an hour, so the busiest hour does not show.");
  return {
    ...{ kind: "traffic", format: "Request trace", requests: total, seconds: ms / 1000 },
    ...{ requests_per_second: (1000 * total) / ms, input_len: tokens[0] / total, output_len: tokens[1] / total },
    busiest_minute_requests: busiest(times, counts, MINUTE_MS, step),
    peak_to_average: Math.max(1, busiest(times, counts, peakMs, step) / peakMs / (total / ms)),
    ...{ skipped: skipped.list(), notes: [...table.notes] },
  };
}

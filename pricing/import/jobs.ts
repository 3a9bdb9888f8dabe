// A list of jobs, each of which holds accelerators from its start to its end.

import { Stretches } from "./demand.ts";
import { sizeReader } from "./job-size.ts";
import type { Layout } from "./layout.ts";
import { greatestKept } from "./outliers.ts";
import { figure, Refusal, RowFault, SkipLog, type Work } from "./refusal.ts";
import type { Row } from "./table.ts";
import { DAY_MS, HOUR_MS, MS_IN, parseMoment } from "./time.ts";
import { Timeline } from "./timeline.ts";
import type { ImportedUsage } from "./types.ts";
import { SPAN } from "./usage-columns.ts";

const NOT_YET = /^(?:|unknown|running|0)$/i;
const OUTLIER_TIMES = 20;

/** "10-13:27:06", "13:27:06" or, as Slurm writes it, minutes and seconds. */
function spanMs(text: string): number | undefined {
  const [, days, a, b, c] = SPAN.exec(text) ?? [];
  const seconds = c === undefined && days === undefined ? 60 * +a + +b : 3600 * +a + 60 * +b + +(c ?? 0);
  return a === undefined ? undefined : +(days ?? 0) * DAY_MS + seconds * 1000;
}

/** In a list with no headings, the start and the end are the two times that lie a job's length apart. */
export function findUnnamedTimes(layout: Layout): void {
  const { columns, table } = layout;
  const dated = layout.all("unknown").filter((column) => columns[column].isDated);
  if (!layout.has("resources") || layout.has("start", "end") || dated.length > 8) return;
  const rows = table.head.slice(0, 200);
  const at = (row: Row, column: number) => parseMoment(row.cells[column] ?? "")?.day_first ?? Number.NaN;
  const lengths = columns.flatMap(({ cells }, column) => (SPAN.test(cells[0] ?? "") ? column : []));
  const fits = (start: number, end: number) => (length: number) =>
    rows.filter((row) => at(row, end) - at(row, start) === spanMs(row.cells[length] ?? "")).length > 0.9 * rows.length;
  const pairs = dated.flatMap((start) =>
    dated.flatMap((end) => (start !== end && lengths.some(fits(start, end)) ? { start, end } : [])),
  );
  if (pairs.length !== 1) return;
  layout.set(pairs[0].start, "start", "date");
  layout.set(pairs[0].end, "end", "date");
}

/** Slurm lists each job's steps under it, as 7101.batch and 7101.0. */
function findSteps(layout: Layout): void {
  const rows = layout.table.head.slice(0, 500);
  const hasSteps = (column: number) =>
    rows.some(
      ({ cells }, at) =>
        /^\d[\d_+]*\.(?:batch|extern|0)$/.test(cells[column]) &&
        cells[column].startsWith(`${rows[at - 1]?.cells[column]}.`),
    );
  const column = layout.has("job")
    ? -1
    : layout.columns.findIndex((_, at) => hasSteps(at) && layout.meanings[at].role.match(/unknown|ignore/));
  if (column >= 0) layout.set(column, "job");
}

function requireTimes(layout: Layout): void {
  const others = [
    ...layout.all("time"),
    ...layout.all("unknown").filter((at) => layout.columns[at].isDated || /time/.test(layout.columns[at].plain)),
  ];
  const lacking = !layout.has("start") ? "start" : layout.has("end", "duration") ? undefined : "end";
  if (!lacking) return;
  const message = `A job list needs the time at which each job ${lacking}ed, and no column says that it is that.`;
  const [likeliest] = others.slice(-1);
  if (likeliest !== undefined) throw layout.ask([likeliest], message, [lacking, "ignore"]);
  throw lacking === "end" ? layout.ask(layout.all("start"), message, ["time"]) : new Refusal(message);
}

export function* readJobs(layout: Layout): Work<ImportedUsage> {
  const { table } = layout;
  requireTimes(layout);
  findSteps(layout);
  for (const column of layout.all("series")) layout.set(column, "ignore");
  const sizeOf = sizeReader(layout);
  const [job, start, end] = [layout.one("job"), layout.one("start"), layout.one("end")];
  const duration = end < 0 ? layout.one("duration") : -1;
  const unitMs = duration < 0 ? 0 : MS_IN[layout.unit(duration)];
  const timeline = yield* Timeline.of(layout, [start, end]);
  const skipped = new SkipLog();
  const [starts, ends, sizes]: number[][] = [[], [], []];
  const left = { "are steps of other jobs": 0, "held no accelerator": 0, "never started": 0, "repeat another": 0 };
  const listed = new Set<string>();
  let [earliest, latest] = [Infinity, -Infinity];
  // Other schedulers write a job's own id as 7101.server, and then every id has a dot.
  const hasSteps = layout.columns[job]?.cells.some((id) => !id.includes("."));
  const isStep = (id: string) => hasSteps && /^\d[\d_+]*\.[\w+]+$/.test(id);
  const isUnset = (row: Row, column: number) =>
    NOT_YET.test(table.text(row, column)) && (row.cells[column] !== "0" || layout.unit(column) === "date");
  const endOf = (row: Row, from: number) => {
    if (end >= 0) return isUnset(row, end) ? Infinity : timeline.at(row, end);
    return from + (spanMs(table.text(row, duration)) ?? (table.number(row, duration) ?? Number.NaN) * unitMs);
  };
  const add = (row: Row): unknown => {
    table.checkWidth(row, layout.columns.length);
    if (isStep(table.text(row, job))) return left["are steps of other jobs"]++;
    if (isUnset(row, start)) return left["never started"]++;
    const from = timeline.at(row, start);
    const to = endOf(row, from);
    if (!(to >= from) || (to !== Infinity && to - from > 1e13))
      throw new RowFault("Its end is missing, or before its start.");
    // Exports of stretches of time that touch both list the jobs that ran across the join.
    if (job >= 0 && listed.size === listed.add(row.cells.join()).size) return left["repeat another"]++;
    const size = sizeOf(row, (to - from) / HOUR_MS);
    latest = Math.max(latest, to === Infinity ? from : to);
    earliest = Math.min(earliest, from);
    if (size === 0) return left["held no accelerator"]++;
    starts.push(from);
    ends.push(to);
    return sizes.push(size);
  };
  yield* table.scan((row) => skipped.attempt(row.number, () => add(row)));
  const read = sizes.length;
  if (read === 0 && skipped.list().length === 0) {
    throw new Refusal("No job in this list held a GPU. With sacct, AllocTRES must show gres/gpu.");
  }
  skipped.insistOnMost(read);
  timeline.finish();
  for (const [what, rows] of Object.entries(left))
    if (rows > 0) table.notes.add(`Rows that ${what} are left out: ${figure(rows)}.`);
  if (ends.includes(Infinity)) table.notes.add("Jobs with no end are counted until the last time in the file.");
  const most = greatestKept(sizes, OUTLIER_TIMES, "job", layout);
  const stretches = new Stretches();
  stretches.add(earliest, latest, 0);
  for (let at = 0; at < read; at++)
    if (sizes[at] <= most) stretches.add(starts[at], Math.min(ends[at], latest), sizes[at]);
  yield 0.95;
  const summary = stretches.summary(table.notes, timeline.isZoned);
  return {
    kind: "usage",
    format: "Job list",
    ...summary,
    jobs: read,
    skipped: skipped.list(),
    notes: [...table.notes],
  };
}

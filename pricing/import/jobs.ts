// A list of jobs, each of which holds accelerators from its start to its end.

import { neededNumber } from "./answers.ts";
import { Stretches } from "./demand.ts";
import { USUAL_NODE } from "./hardware.ts";
import { type Layout, withoutUnit } from "./layout.ts";
import { LIMITS } from "./limits.ts";
import { greatestKept } from "./outliers.ts";
import { figure, question, Refusal, RowFault, SkipLog, type Work } from "./refusal.ts";
import type { Row } from "./table.ts";
import { DAY_MS, MS_IN, parseMoment } from "./time.ts";
import { Timeline } from "./timeline.ts";
import type { ImportedUsage } from "./types.ts";
import { IN_USE, SPAN } from "./usage-columns.ts";

const PARTS_IN: Record<string, number> = { thousandths: 1000, percent: 100, fraction: 1 };
const GPU = /(?:^|[/:])gpu(:[a-z\d][\w.-]*?(?=[=:])|:[a-z][\w.-]*$)?(?:[=:](\d+))?(?:\(|$)/i;
const NOT_YET = /^(?:|unknown|running|0)$/i;
const NO_GPUS = "This job list has no column of GPUs. With sacct, add AllocTRES to --format.";
const OUTLIER_TIMES = 20;

/** "10-13:27:06", "13:27:06" or, as Slurm writes it, minutes and seconds. */
function spanMs(text: string): number | undefined {
  const [, days, a, b, c] = SPAN.exec(text) ?? [];
  const seconds = c === undefined && days === undefined ? 60 * +a + +b : 3600 * +a + 60 * +b + +(c ?? 0);
  return a === undefined ? undefined : +(days ?? 0) * DAY_MS + seconds * 1000;
}

/** "gres/gpu=8", "gres/gpu:h100=8" or "gpu:h100:8". A count with no type already holds the typed ones. */
function gpusIn(resources: string): number {
  if (resources.endsWith("+")) throw new RowFault("Its resources are cut short: export with sacct -P.");
  let typed = 0;
  for (const resource of resources.split(",")) {
    const [found, type, count] = GPU.exec(resource) ?? [];
    if (!found) continue;
    if (!type) return Number(count ?? 1);
    typed += Number(count ?? 1);
  }
  return typed;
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

/** What was allocated stands above what was asked for. */
function keepAllocated(layout: Layout): void {
  const all = [...layout.all("resources"), ...layout.all("accelerators")];
  const isChosen = (column: number) => layout.isChosen(column);
  const hasGpus = (column: number) =>
    layout.meanings[column].role !== "resources" ||
    layout.table.head.some(({ cells }) => /gpu/i.test(cells[column] ?? ""));
  const isGiven = (column: number) => !/\breq/.test(layout.columns[column].plain);
  const isNamedSo = (column: number) => IN_USE.test(layout.columns[column].plain);
  const isTres = (column: number) => /tres/.test(layout.columns[column].plain);
  const best = [isChosen, hasGpus, isGiven, isNamedSo, isTres].reduce(
    (left, test) => (left.some(test) ? left.filter(test) : left),
    all,
  );
  for (const column of all) if (!best.includes(column)) layout.set(column, "ignore");
}

/** Returns how to read the accelerators of a row. */
function sizeReader(layout: Layout): (row: Row) => number {
  const { table, columns } = layout;
  keepAllocated(layout);
  const number = (row: Row, column: number) => table.number(row, column, withoutUnit(table.text(row, column)));
  const role = layout.has("resources") ? "resources" : "accelerators";
  const [size, share] = [layout.one(role), layout.one("share")];
  const unknown = layout.all("unknown").filter((column) => columns[column].isNumeric && !columns[column].isDated);
  if (size < 0 && unknown.length === 1)
    throw layout.ask(unknown, `Nothing says that ${layout.names(unknown)} counts accelerators.`, [
      "accelerators",
      "nodes",
      "ignore",
    ]);
  const isPerNode = size < 0 || layout.meanings[size].unit === "per node";
  if (size < 0 && !layout.has("nodes")) throw new Refusal(NO_GPUS);
  const asked = question("perNode", "If jobs hold whole GPU nodes, how many accelerators has a node?");
  const perNode = size < 0 ? neededNumber(layout.options, asked, NO_GPUS) : 0;
  // Slurm's NNodes and AllocNodes are one number.
  const [nodes = -1] = layout.all("nodes");
  if (isPerNode && nodes < 0)
    throw layout.ask([size], `${layout.names([size])} is for each node, and no column counts nodes.`, [
      `${role}:in all`,
    ]);
  const spread = table.head.slice(0, 500).filter(({ cells }) => Number(cells[nodes]) > 1 && Number(cells[size]) > 0);
  if (
    role === "accelerators" &&
    size >= 0 &&
    !layout.meanings[size].unit &&
    spread.length > 0 &&
    spread.every(({ cells }) => Number(cells[size]) <= USUAL_NODE)
  ) {
    const message = `No job on several nodes has over ${USUAL_NODE} under ${layout.names([size])}, so that may be for each node.`;
    throw layout.ask([size], message, ["accelerators:in all", "accelerators:per node"]);
  }
  // A column that only ever holds all of something or a part of it may be a share of each accelerator.
  const mayBeShare = unknown.find((column) => {
    const values = columns[column].cells.map(Number);
    return (
      role === "accelerators" &&
      [1, 1000].includes(Math.max(...values)) &&
      values.some((value) => value % Math.max(...values) !== 0)
    );
  });
  if (share < 0 && mayBeShare !== undefined)
    throw layout.ask([mayBeShare], `${layout.names([mayBeShare])} may be a share of each accelerator.`, [
      "ignore",
      "share",
    ]);
  const parts = share < 0 ? 1 : PARTS_IN[layout.unit(share)];
  return (row) => {
    const each = role === "resources" ? gpusIn(table.text(row, size)) : size < 0 ? perNode : (number(row, size) ?? 0);
    const count =
      each && each * (isPerNode ? (number(row, nodes) ?? Number.NaN) : 1) * ((number(row, share) ?? parts) / parts);
    if (!(count >= 0 && count <= LIMITS.accelerators))
      throw new RowFault("Its number of accelerators is not a possible one.");
    return count;
  };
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
  const left = { "are steps of other jobs": 0, "held no accelerator": 0, "never started": 0 };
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
    if (isStep(row.cells[job] ?? "")) return left["are steps of other jobs"]++;
    const size = sizeOf(row);
    if (isUnset(row, start)) return left["never started"]++;
    const from = timeline.at(row, start);
    const to = endOf(row, from);
    if (!(to >= from) || (to !== Infinity && to - from > 1e13))
      throw new RowFault("Its end is missing, or before its start.");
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

// A series of accelerators in use, in one column or several, or in rows that take turns.

import { neededNumber } from "./answers.ts";
import { holds, type Samples, summarise } from "./demand.ts";
import { isDeviceLog, readDevices } from "./devices.ts";
import { type Evidence, type Layout, withoutUnit } from "./layout.ts";
import { LIMITS } from "./limits.ts";
import { greatestKept } from "./outliers.ts";
import { question, quoted, Refusal, RowFault, SkipLog, type Work } from "./refusal.ts";
import type { Role } from "./roles.ts";
import { addUp, inOrder, type Series, withoutTotal } from "./series.ts";
import type { Row } from "./table.ts";
import { HOUR_MS } from "./time.ts";
import { Timeline } from "./timeline.ts";
import type { ImportedUsage } from "./types.ts";
import { IN_USE, qualifier } from "./usage-columns.ts";

/** What can tell the accelerators in use, the most direct first. */
const AMOUNTS: Role[] = ["accelerators", "accelerator_hours", "nodes", "utilization"];
const MEANINGS = ["accelerators", "nodes", "accelerator_hours", "utilization", "watts"];
const OUTLIER_TIMES = 5;

const sameName = (a: string, b?: string) => a.toLowerCase() === b?.toLowerCase();

function whichSeries(names: string[], doubt = ""): Refusal {
  const listed = names.slice(0, 5).map(quoted).join(", ");
  const asked = question("series", "Which series is the accelerators in use?", {
    sum: `The sum of all ${names.length}`,
  });
  asked.choices.push(...names.slice(0, 30).map((value) => ({ value, label: value })));
  return new Refusal(`There are ${names.length} series (${listed}): choose one, or "sum".${doubt}`, "", asked);
}

/** The columns that may be counts although nothing says so. */
const unexplained = (layout: Layout) =>
  layout.all("unknown").filter((column) => layout.columns[column].isNumeric && !layout.columns[column].isDated);

/** The columns to read, which all have one role. */
function valueColumns(layout: Layout): number[] {
  const { columns, options, table } = layout;
  const named = columns.findIndex((column, at) => column.isNumeric && sameName(layout.name(at), options.series));
  // To name a column as the series is to say that it counts accelerators.
  if (named >= 0 && layout.meanings[named].role !== "nodes" && layout.meanings[named].role !== "accelerator_hours") {
    layout.set(named, "accelerators");
  }
  if (named >= 0) return [named];
  const role =
    AMOUNTS.find((each) => layout.all(each).some((at) => layout.isChosen(at))) ??
    AMOUNTS.find((each) => layout.has(each));
  const [known, unknown] = [role ? layout.all(role) : [], unexplained(layout)];
  const chosen = known.filter((column) => layout.isChosen(column));
  if (chosen.length > 0) return chosen;
  const inUse = known.filter((column) => IN_USE.test(columns[column].plain));
  const plainest = inUse.filter((column) => qualifier(columns[column].plain) === "");
  const isPart = (column: number) => columns[column].plain.startsWith(columns[plainest[0]].plain);
  const isRival = (column: number) => !inUse.includes(column) && !/total/.test(columns[column].plain);
  if (plainest.length === 1 && options.series !== "sum" && inUse.every(isPart) && !known.some(isRival)) {
    // Columns such as "GPUs in use, team B" may be parts of it or lie beside it, and only the sums can tell.
    const parts = inUse.filter((column) => column !== plainest[0]);
    const sum = (row: Row, of: number[]) => of.reduce((total, column) => total + Number(row.cells[column]), 0);
    if (
      parts.length === 0 ||
      table.head.filter((row) => sum(row, parts) === sum(row, plainest)).length > 0.9 * table.head.length
    ) {
      if (known.length + unknown.length > 1) table.notes.add(`Of the columns, only ${layout.names(plainest)} is read.`);
      return plainest;
    }
  }
  // Words such as "failed" or "total" may make a count of accelerators a count of others than those in use,
  // and beside a utilisation it may be the whole fleet.
  const isPlain = ({ plain }: Evidence) =>
    plain.startsWith("count ") ||
    (qualifier(plain) === "" && (IN_USE.test(plain) || !(plain.includes("total") || layout.has("utilization"))));
  if (role && (role !== "accelerators" || (unknown.length === 0 && known.every((column) => isPlain(columns[column])))))
    return known;
  const all = [...known, ...unknown].sort((a, b) => a - b);
  const areDevices = all.every((column) => /^(?:gpu|device|cuda) ?\d+$/.test(columns[column].plain));
  if (all.length > 0 && !areDevices && options.series) {
    for (const column of all) layout.set(column, "accelerators");
    return all;
  }
  if (all.length > 1 && !areDevices) {
    const doubt =
      " Do so only if they count accelerators. If they count nodes or are percentages, give the columns those roles.";
    throw whichSeries(
      all.map((column) => layout.name(column)),
      doubt,
    );
  }
  const suspects =
    all.length > 0
      ? all
      : columns.flatMap(({ isNumeric, isDated }, at) => (isNumeric && !isDated ? at : [])).slice(0, 1);
  if (suspects.length === 0)
    throw new Refusal("No column holds a number. Export the number of GPUs in use at each time.");
  const message = `${layout.names(suspects)} does not look like a count of accelerators in use. Say what it holds, or export that count.`;
  throw layout.ask(suspects, message, MEANINGS);
}

/** The columns that tell apart the rows of one time. */
function labelColumns(layout: Layout, values: number[]): number[] {
  const { head } = layout.table;
  const when = [layout.one("time"), layout.one("clock")];
  const last = new Map<string, Row>();
  const pairs = head.flatMap((row) => {
    const key = when.map((column) => row.cells[column]).join();
    const earlier = last.get(key);
    last.set(key, row);
    return earlier ? { earlier, row } : [];
  });
  for (const [column, { role }] of layout.meanings.entries()) {
    const mayName = role === "unknown" || role === "device" || (role === "ignore" && !layout.columns[column].isNumeric);
    const differs = () => pairs.filter(({ earlier, row }) => earlier.cells[column] !== row.cells[column]).length;
    if (mayName && !values.includes(column) && pairs.length > head.length / 10 && differs() > 0.9 * pairs.length)
      layout.set(column, "series");
  }
  return layout.all("series");
}

/** Accelerators for each unit of a column. Accelerator-hours wait for the length of their step. */
function scaleOf(layout: Layout, column: number): number {
  const { options, table } = layout;
  const { role, unit } = layout.meanings[column];
  const name = layout.names([column]);
  if (unit === "per node")
    throw layout.ask([column], `${name} is a node's size, not a count in use.`, ["accelerators:in all", "ignore"]);
  if (role === "nodes") {
    const asked = question("perNode", "How many accelerators has a node?");
    return neededNumber(options, asked, `${name} counts nodes, not accelerators.`);
  }
  if (role !== "utilization") return 1;
  const asked = question("accelerators", `How many accelerators is ${name} a share of?`);
  const fleet = neededNumber(options, asked, `${name} does not look like a count of accelerators: it is a share.`);
  table.notes.add(`${name} is read as the share of ${fleet} accelerators that is in use.`);
  return fleet / (layout.unit(column) === "percent" ? 100 : 1);
}

function* readSeries(layout: Layout, timeline: Timeline, columns: number[], skipped: SkipLog): Work<Series[]> {
  const { table } = layout;
  const [time, labels] = [layout.one("time"), labelColumns(layout, columns)];
  const scales = columns.map((column) => scaleOf(layout, column));
  const groups = new Map<string, Series[]>();
  const faults = new SkipLog();
  let rows = 0;
  const countIn = (row: Row, at: number) => {
    const text = table.text(row, columns[at]);
    if (text.endsWith("%") && layout.meanings[columns[at]].role !== "utilization")
      throw new RowFault("A percentage is no count.");
    const value = (table.number(row, columns[at], withoutUnit(text)) ?? Number.NaN) * scales[at];
    if (value < 0) throw new RowFault("The count is negative.");
    if (value > LIMITS.accelerators) throw new RowFault(`The count is over ${LIMITS.accelerators}.`);
    return value;
  };
  const add = (row: Row) => {
    table.checkWidth(row, layout.columns.length);
    const written = timeline.at(row, time);
    const label = labels.length > 0 ? labels.map((column) => row.cells[column]).join(" ") : "";
    let group = groups.get(label);
    if (!group) {
      const shared = { written: [], rows: [] };
      group = columns.map((column) => ({ label, heading: layout.name(column), ...shared, value: [] }));
      if (groups.set(label, group).size * columns.length > LIMITS.columns) {
        throw new Refusal(`A file may have ${LIMITS.columns} series at most.`);
      }
    }
    group[0].written.push(written);
    group[0].rows.push(row.number);
    for (const [at, { value }] of group.entries()) {
      const place = value.push(Number.NaN) - 1;
      faults.attempt(row.number, () => {
        value[place] = countIn(row, at);
      });
    }
    if (++rows * columns.length > LIMITS.usageValues) {
      throw new Refusal(`At most ${LIMITS.usageValues} values can be added up. Export the sum of the series.`);
    }
  };
  yield* table.scan((row) => skipped.attempt(row.number, () => add(row)));
  skipped.insistOnMost(rows);
  skipped.take(faults);
  return [...groups.values()].flat();
}

function* readCounts(layout: Layout, timeline: Timeline, skipped: SkipLog): Work<Samples> {
  const { options, table } = layout;
  const columns = valueColumns(layout);
  for (const column of AMOUNTS.flatMap((role) => layout.all(role)))
    if (!columns.includes(column)) layout.set(column, "ignore");
  const all = yield* readSeries(layout, timeline, columns, skipped);
  const nameOf = ({ label, heading }: Series) =>
    all.length === columns.length ? heading : columns.length === 1 ? label : `${label}: ${heading}`;
  const named = all.length === 1 ? all[0] : all.find((series) => sameName(nameOf(series), options.series));
  const areChosen = all.length === columns.length && columns.every((column) => layout.isChosen(column));
  if (!named && options.series !== "sum" && !areChosen) throw whichSeries(all.map(nameOf));
  const ordered = (named ? [named] : withoutTotal(all, nameOf, table.notes)).map((series) =>
    inOrder(series, timeline.isZoned, table.notes),
  );
  const samples = ordered.length > 1 ? addUp(ordered, table.notes) : ordered[0];
  if (layout.meanings[columns[0]].role !== "accelerator_hours") return samples;
  table.notes.add("Accelerator-hours are spread evenly over each step, so a peak within a step does not show.");
  const held = holds(samples, table.notes);
  return { ...samples, value: samples.value.map((hours, at) => (hours * HOUR_MS) / held[at]) };
}

export function* readUsage(layout: Layout): Work<ImportedUsage> {
  const { notes } = layout.table;
  const skipped = new SkipLog();
  const timeline = yield* Timeline.of(layout, [layout.one("time")]);
  const isLog = isDeviceLog(layout);
  const samples = yield* (isLog ? readDevices : readCounts)(layout, timeline, skipped);
  timeline.finish();
  yield 0.95;
  const held = holds(samples, notes);
  const most = greatestKept(samples.value, OUTLIER_TIMES, "sample", layout);
  // The level before an outlier holds on through it.
  for (let at = 0; at < held.length; at++)
    if (samples.value[at] > most) samples.value[at] = samples.value[at - 1] ?? Number.NaN;
  const summary = summarise(samples, held, notes, {
    zoned: timeline.isZoned,
    gapsAreIdle: layout.options.gaps === "idle",
  });
  if (summary.gaps.length > 0) {
    layout.adjustments.push(
      question("gaps", "What does time with no samples mean?", { skip: "Unknown", idle: "Idle" }),
    );
  }
  return {
    kind: "usage",
    format: isLog ? "Per-GPU log" : "Usage table",
    ...summary,
    skipped: skipped.list(),
    notes: [...notes],
  };
}

// A log of each accelerator's utilisation or power, as a count of those in use.

import { neededNumber } from "./answers.ts";
import type { Samples } from "./demand.ts";
import { type Layout, withoutUnit } from "./layout.ts";
import { figure, question, Refusal, type SkipLog, type Work } from "./refusal.ts";
import { byTime } from "./series.ts";
import type { Row } from "./table.ts";
import { isoTime } from "./time.ts";
import type { Timeline } from "./timeline.ts";

function gauges(layout: Layout): number[] {
  const isPower = !layout.has("utilization") || layout.all("watts").some((column) => layout.isChosen(column));
  return layout.all(isPower ? "watts" : "utilization");
}

/** Each accelerator has a column of its own. */
const isWide = (layout: Layout) =>
  gauges(layout).length > 1 &&
  gauges(layout).every((column) => layout.isChosen(column) || /\d/.test(layout.name(column)));

export function isDeviceLog(layout: Layout): boolean {
  const isSaid = (["accelerators", "accelerator_hours", "nodes"] as const)
    .flatMap((role) => layout.all(role))
    .some((at) => layout.isChosen(at));
  if (layout.options.series || isSaid) return false;
  return gauges(layout).length > 0 && (layout.has("device") || isWide(layout));
}

/** The reading above which an accelerator is in use. */
function threshold(layout: Layout, role: string): number {
  if (role === "utilization") return 0;
  const asked = question("busyWatts", "Above how many watts is an accelerator in use?");
  return neededNumber(layout.options, asked, "Power is no count of accelerators, and an idle one draws some too.");
}

export function* readDevices(layout: Layout, timeline: Timeline, skipped: SkipLog): Work<Samples> {
  const { table } = layout;
  const { role } = layout.meanings[gauges(layout)[0]];
  const columns = isWide(layout) ? gauges(layout) : [layout.one(role)];
  const [time, idle] = [layout.one("time"), threshold(layout, role)];
  // A host's name is part of a device's. A process's or a job's is not.
  const hosts = layout
    .all("series")
    .filter((at) => layout.isChosen(at) || /host|node|instance|cluster/.test(layout.columns[at].plain));
  for (const column of layout.all("series")) if (!hosts.includes(column)) layout.set(column, "ignore");
  for (const column of role === "utilization" ? layout.all("watts") : []) layout.set(column, "ignore");
  for (const column of [...layout.all("accelerators"), ...layout.all("nodes")]) layout.set(column, "ignore");
  const names = [...layout.all("device"), ...hosts];
  const ids = new Map<string, number>();
  const [times, devices, busy]: number[][] = [[], [], []];
  const add = (row: Row) => {
    table.checkWidth(row, layout.columns.length);
    const when = timeline.at(row, time);
    const readings = columns.flatMap((column) => table.number(row, column, withoutUnit(table.text(row, column))) ?? []);
    const name = names.map((column) => row.cells[column]).join("\n");
    if (!ids.has(name)) ids.set(name, ids.size);
    times.push(when);
    devices.push(ids.get(name) ?? 0);
    busy.push(readings.length > 0 ? readings.filter((reading) => reading > idle).length : Number.NaN);
  };
  yield* table.scan((row) => skipped.attempt(row.number, () => add(row)));
  skipped.insistOnMost(times.length);

  // One poll's rows differ by milliseconds, so a poll lasts until a device comes round again.
  const polls: Samples = { time: [], written: [], value: [] };
  const lastPoll = new Int32Array(ids.size).fill(-1);
  const lastTime = new Float64Array(ids.size).fill(Number.NaN);
  let [repeats, firstRepeat] = [0, 0];
  for (const at of byTime(times)) {
    const device = devices[at];
    if (lastTime[device] === times[at]) {
      firstRepeat = repeats++ === 0 ? times[at] : firstRepeat;
      continue;
    }
    if (lastPoll[device] === polls.time.length - 1) {
      polls.time.push(times[at]);
      polls.value.push(Number.NaN);
    }
    const poll = polls.time.length - 1;
    lastPoll[device] = poll;
    lastTime[device] = times[at];
    if (busy[at] >= 0) polls.value[poll] = (polls.value[poll] || 0) + busy[at];
  }
  if (repeats > times.length / 10) {
    const advice = "If the log has several hosts, give the role Which series to the column that names them.";
    throw new Refusal(`One accelerator has two readings at ${isoTime(firstRepeat, timeline.isZoned)}. ${advice}`);
  }
  const inUse = role === "watts" ? `it draws over ${idle} W` : "its utilisation is above zero";
  table.notes.add(`Accelerators in the log: ${figure(ids.size * columns.length)}. One is in use while ${inUse}.`);
  return { ...polls, written: polls.time };
}

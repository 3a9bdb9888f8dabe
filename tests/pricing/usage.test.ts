import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMoment } from "../../pricing/import/time.ts";
import { fixture, lines, read, reasons, refused, seeded } from "./support.ts";

const HOUR = 3_600_000;
const START = Date.UTC(2026, 0, 5);
const levels = ({ demand }) => Object.fromEntries(demand.map(({ accelerators, share }) => [accelerators, share]));
const hourly = (header, ...values) => lines(header, ...values.map((value, hour) => `${START + hour * HOUR},${value}`));
const atHours = (pairs) => lines("time,gpus", ...pairs.map(([hour, value]) => `${START + hour * HOUR},${value}`));

test("a gap is reported and left out, and idle time is the share that is missing", () => {
  const usage = read("usage", fixture("usage.csv"));
  assert.deepEqual(levels(usage), { 8: 0.5, 16: 0.25, 1200: 0.125 });
  assert.deepEqual(usage.gaps, [{ from: "2026-01-13T02:00:00", to: "2026-01-13T05:00:00", hours: 3 }]);
  assert.deepEqual([usage.span.hours, usage.span.gap_hours, usage.peak, usage.mean], [11, 3, 1200, 1263.5 / 8]);
});

test("a blank or faulty value is a gap, not zero", () => {
  const usage = read("usage", hourly("time,gpus", 8, "", "null", -1, "#REF!", 4));
  assert.deepEqual([levels(usage), usage.gaps.map(({ hours }) => hours)], [{ 4: 0.5, 8: 0.5 }, [4]]);
  assert.match(reasons(usage), /negative.*not a number/);
});

test("samples are weighted by time, not by row", () => {
  // 8 for hours 0 to 1 and 8 to 10, 64 for 1 to 8, and the last sample for the median step of 2.
  assert.deepEqual(
    levels(
      read(
        "usage",
        atHours([
          [0, 8],
          [1, 64],
          [8, 8],
          [10, 64],
        ]),
      ),
    ),
    { 8: 0.25, 64: 0.75 },
  );
  const coarse = Array.from({ length: 6 }, (_, hour) => [hour, 8]);
  const fine = Array.from({ length: 120 }, (_, minute) => [6 + minute / 60, 64]);
  const usage = read("usage", atHours([...coarse, ...fine]));
  assert.deepEqual([levels(usage), usage.gaps], [{ 8: 0.75, 64: 0.25 }, []]);
});

test("times are read in the spellings of monitoring tools and spreadsheets", () => {
  const spellings = [
    ...[
      "2026-03-14T13:30:00Z",
      "2026-03-14 14:30:00+01:00",
      "2026-03-14T08:30:00.000-0500",
      "2026/3/14 13:30",
      "20260314T133000Z",
    ],
    ...[
      "3/14/2026 1:30 PM",
      "14/03/26 13:30",
      "14.03.2026 13:30",
      "Mar 14, 2026, 1:30\u202fPM",
      "14-Mar-2026 13:30",
      "14. März 2026 13:30",
    ],
    ...["Sat, 14 Mar 2026 13:30:00 GMT", "Sat Mar 14 13:30:00 UTC 2026", "2026-03-14 09:30 EDT", "2026年3月14日 13:30"],
    ...["1773495000", "1773495000000", "1773495000000000000", "1773495000.0", "46095.5625"],
  ];
  for (const text of spellings) {
    const { day_first, month_first } = parseMoment(text, true) ?? {};
    assert.equal(day_first || month_first, Date.UTC(2026, 2, 14, 13, 30), text);
  }
  assert.equal(parseMoment("1/1/2026 12:00 AM").day_first, Date.UTC(2026, 0, 1));
  for (const text of [
    "2026-02-30",
    "13/13/2026",
    "2026-03-14 25:00",
    "46095",
    "12.5",
    "2026",
    "2026-03-14 13:30 XYZ",
  ]) {
    assert.equal(parseMoment(text), undefined, text);
  }
});

test("day and month are settled by the file, or else asked about", () => {
  const daily = lines("Date,GPUs", "01/02/2026,8", "02/02/2026,8", "03/02/2026,16");
  assert.equal(refused(daily, /1 February 2026 or 2 January 2026/).question.option, "dateOrder");
  assert.equal(read("usage", daily, { dateOrder: "day_first" }).span.hours, 72);
  assert.equal(read("usage", `${daily}\n13/02/2026,8`).span.from, "2026-02-01T00:00:00");
  refused(`${daily}\n13/02/2026,8\n02/14/2026,8`, /has the month first, but other dates have the day first/);
  const overnight = lines("Date,Time,GPUs", "01/02/2026,22:00,8", "01/02/2026,23:00,8", "01/03/2026,00:00,16");
  assert.equal(read("usage", overnight).span.to, "2026-01-03T01:00:00");
});

test("a change of the clocks is neither a gap nor a repeat", () => {
  const night = (day, ...clocks) => clocks.map((clock, index) => `${day} ${clock},${index === 2 ? 16 : 8}`);
  for (const rows of [
    night("2026-03-29", "00:00", "01:00", "03:00", "04:00"),
    night("2026-10-25", "01:00", "02:00", "02:00", "03:00"),
  ]) {
    for (const ordered of [rows, rows.toReversed()]) {
      const usage = read("usage", lines("Time,GPUs", ...ordered));
      assert.deepEqual([levels(usage), usage.span.hours, usage.gaps], [{ 8: 0.75, 16: 0.25 }, 4, []]);
    }
  }
  refused(lines("Time,GPUs", ...night("2026-06-10", "01:00", "02:00", "02:00", "03:00")), /two values, 8 and 16/);
});

test("several series are added or chosen, as the user says", () => {
  const wide = hourly('"Time","team a","team b"', "8,4", "8,");
  const long = lines("time,cluster,gpus", `${START},team a,8`, `${START},team b,4`, `${START + HOUR},team a,8`);
  for (const file of [wide, long]) {
    assert.deepEqual(
      refused(file, /2 series/).question.choices.map(({ value }) => value),
      ["sum", "team a", "team b"],
    );
    assert.deepEqual(levels(read("usage", file, { series: "sum" })), { 8: 0.5, 12: 0.5 });
    assert.deepEqual(levels(read("usage", file, { series: "team a" })), { 8: 1 });
  }
  assert.deepEqual(levels(read("usage", hourly("time,Total GPUs,GPUs in use,cost", "64,8,20", "64,8,20"))), { 8: 1 });
  refused(hourly("time,a,b", "8,", ",4", "8,", ",4"), /different times/, { series: "sum" });
});

test("percentages are not counts", () => {
  refused(hourly("time,GPUs", "55%", "60%"), /not look like a count/);
  refused(hourly("time,GPU utilization", 55, 60), /not look like a count/);
  assert.equal(read("usage", hourly("time,GPU utilization", 55, 60), { series: "GPU utilization" }).peak, 60);
  assert.equal(read("usage", hourly("time,count(DCGM_FI_DEV_GPU_UTIL > 0)", 55, 60)).peak, 60);
});

test("too little to weigh is refused", () => {
  refused(hourly("time,gpus", 8), /two or more/);
  refused(hourly("time,gpus", 0, 0), /No accelerator is in use/);
  refused(lines("time,gpus", "noon,8"), /No row has both a time/);
});

test("folding to 64 levels never understates the time above any level, and keeps the peak", () => {
  const random = seeded(2);
  for (let trial = 0; trial < 25; trial++) {
    const values = Array.from({ length: 50 + random(1500) }, () => random(10 + 400 * trial) / 4);
    const { demand } = read("usage", hourly("time,gpus", ...values));
    const above = (level) => demand.reduce((sum, each) => sum + (each.accelerators >= level ? each.share : 0), 0);
    assert.ok(demand.length <= 64 && above(0) <= 1 + 1e-12);
    assert.equal(demand.at(-1).accelerators, Math.ceil(Math.max(...values)));
    for (const level of new Set(values.filter(Boolean))) {
      assert.ok(
        above(level) >= values.filter((value) => value >= level).length / values.length - 1e-9,
        `trial ${trial}`,
      );
    }
    // Even steps of a 64th of the peak would add half a step on average: allow one.
    const mean = values.reduce((sum, value) => sum + Math.ceil(value), 0) / values.length;
    assert.ok(demand.reduce((sum, each) => sum + each.accelerators * each.share, 0) <= mean + Math.max(...values) / 64);
  }
});

test("a year of one-minute samples is read, with rising progress", () => {
  const rows = Array.from(
    { length: 525_600 },
    (_, minute) => `${START + minute * 60_000},${minute % 1440 < 360 ? 64 : 8}`,
  );
  const progress = [];
  const usage = read("usage", `time,gpus\n${rows.join("\n")}`, { onProgress: (share) => progress.push(share) });
  assert.deepEqual([levels(usage), usage.span.hours], [{ 8: 0.75, 64: 0.25 }, 8760]);
  assert.deepEqual(
    progress,
    progress.toSorted((a, b) => a - b),
  );
  assert.ok(new Set(progress).size > 50 && progress.at(-1) === 1);
});

test("a column counts accelerators only if its heading says so", () => {
  const others = [
    "DCGM_FI_DEV_FB_USED",
    "GPU Usage",
    "Value",
    "gpu_busy",
    "failed_gpus",
    "Total GPUs",
    "gpu_power_w",
    "GPU 0",
  ];
  for (const heading of others) {
    const { question, columns } = refused(hourly(`time,${heading}`, 64, 48), /not look like a count/);
    assert.deepEqual(
      columns.map(({ heading }) => heading),
      ["time", heading],
    );
    assert.equal(read("usage", hourly(`time,${heading}`, 64, 48), { columns: question.choices[0].value }).mean, 56);
  }
  refused(hourly("time,gpu_count,gpu_utilization", "64,0.3", "64,0.5"), /not look like a count/);
  for (const heading of ["GPUs", "GPUS IN USE", "num_gpus", "gpuCount", "allocated_gpu", "H100 GPUs"]) {
    assert.equal(read("usage", hourly(`time,${heading}`, 64, 48)).mean, 56, heading);
  }
});

test("nodes, shares of a fleet and accelerator-hours are turned into accelerators", () => {
  const nodes = hourly("timestamp,nodes_in_use", 4, 5);
  assert.equal(refused(nodes, /counts nodes/).question.option, "perNode");
  assert.equal(read("usage", nodes, { perNode: "8" }).peak, 40);
  assert.equal(read("usage", hourly("time,GPU utilization (%)", 25, 50), { accelerators: 64 }).mean, 24);
  assert.equal(read("usage", lines("date,GPUh", "2026-03-01,960", "2026-03-02,1200", "2026-03-03,720")).mean, 40);
  // Ten GPUs all through months of 744, 672 and 744 hours.
  const monthly = read("usage", lines("month,gpu_hours", "2026-01,7440", "2026-02,6720", "2026-03,7440"));
  assert.deepEqual(levels(monthly), { 10: 1 });
});

test("a sum leaves out a total, whatever it is called", () => {
  for (const total of ["total", "everyone"]) {
    const usage = read("usage", hourly(`date,vision,speech,${total}`, "40,24,64", "32,24,56"), { series: "sum" });
    assert.deepEqual([usage.peak, usage.mean], [64, 60]);
  }
});

test("rows that repeat a time are told apart, even when their values are equal", () => {
  const file = lines(
    "time,rack,gpus",
    ...[0, 1].flatMap((hour) => ["a", "b"].map((rack) => `${START + hour * HOUR},${rack},8`)),
  );
  refused(file, /2 series/);
  assert.equal(read("usage", file, { series: "sum" }).peak, 16);
});

test("an outlier is pointed out, and can be left out", () => {
  const file = hourly("time,gpus", ...Array(10).fill(64), 6400, ...Array(10).fill(64));
  const kept = read("usage", file);
  assert.match(kept.notes.join(), /6,400 is far above/);
  assert.deepEqual([kept.peak, kept.adjustments[0].option], [6400, "outliers"]);
  assert.deepEqual(levels(read("usage", file, { outliers: "drop" })), { 64: 1 });
});

test("absent rows can mean idle", () => {
  const file = atHours([0, 1, 2, 3, 8, 9].map((hour) => [hour, 10]));
  assert.deepEqual([read("usage", file).mean, read("usage", file).adjustments[0].option], [10, "gaps"]);
  assert.deepEqual(levels(read("usage", file, { gaps: "idle" })), { 10: 0.6 });
});

test("steady growth is found, with the demand at its latest level, and noise is no trend", () => {
  const daily = (level) => atHours(Array.from({ length: 182 }, (_, day) => [24 * day, level(day)]));
  const { trend } = read(
    "usage",
    daily((day) => (1000 * 1.1 ** ((24 * day + 12) / 730)).toFixed(2)),
  );
  assert.equal(trend.growth_per_month, 0.1);
  // 1,000 × 1.1^(4,368 ÷ 730) = 1,768.8.
  assert.deepEqual(levels(trend), { 1769: 1 });
  assert.equal(
    read(
      "usage",
      daily((day) => (day % 14 < 7 ? 80 : 120)),
    ).trend,
    undefined,
  );
});

test("a log of each GPU counts those that are busy in each poll", () => {
  const poll = (second, ...busy) =>
    busy.map((percent, gpu) => `2026/03/02 10:00:0${second}.00${gpu}, ${gpu}, H100, ${percent} %, 81559 MiB`);
  const header = "timestamp, index, name, utilization.gpu [%], memory.total [MiB]";
  // The second GPU stops as the first starts, and the milliseconds between their rows make no peak.
  const rows = [...poll(0, 0, 90), ...poll(1, 95, 0), ...poll(2, 0, 0), ...poll(3, 0, 7)];
  for (const ordered of [rows, rows.toReversed()]) {
    assert.deepEqual(levels(read("usage", lines(header, ...ordered))), { 1: 0.75 });
  }
  refused(lines(header, ...poll(0, 50, 50)), /two or more different times/);
  const hosts = ["a", "b"].flatMap((host) => rows.map((row) => `${row}, ${host}`));
  assert.deepEqual(levels(read("usage", lines(`${header}, hostname`, ...hosts))), { 2: 0.75 });
});

test("watts count only once the user says how many mean busy", () => {
  const file = hourly("time,GPU 0,GPU 1", "110,650", "640,655");
  const { value } = refused(file, /not look like a count/).question.choices.find(({ label }) => /watts/.test(label));
  assert.equal(refused(file, /Power is no count/, { columns: value }).question.option, "busyWatts");
  assert.equal(read("usage", file, { columns: value, busyWatts: 200 }).mean, 1.5);
});

test("a Prometheus range is judged by its metric's name", () => {
  const series = (metric, ...values) => ({
    metric,
    values: values.map((value, hour) => [START / 1000 + 3600 * hour, `${value}`]),
  });
  const range = (...result) => ({ status: "success", data: { resultType: "matrix", result } });
  assert.equal(read("usage", range(series({ __name__: "gpus_in_use" }, 64, 48, 8))).mean, 40);
  const gpu = (gpu, ...values) => series({ __name__: "DCGM_FI_DEV_GPU_UTIL", gpu, Hostname: "a" }, ...values);
  assert.equal(read("usage", range(gpu("0", 99, 0), gpu("1", 80, 70))).mean, 1.5);
  refused(range(series({}, 64, 48)), /not look like a count/);
  refused(range(series({ __name__: "DCGM_FI_DEV_FB_USED" }, 61440, 512)), /not look like a count/);
});

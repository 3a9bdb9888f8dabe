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
  refused(`${daily}\n13/02/2026,8\n02/14/2026,8`, /other dates have the month first/);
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

import assert from "node:assert/strict";
import { test } from "node:test";
import { date, duration, fieldText, percent, rate, usd, usdExact } from "../../wasm/wording/format.ts";
import { scaleOver } from "../../web/store/slider-scale.ts";
import { readField } from "../../web/ui/reading.ts";
import { readSeries } from "../../web/ui/series.ts";
import { engine } from "./support.ts";

const share = { type: "share" };
const amount = { type: "number" };

test("figures are printed to the precision that they deserve", () => {
  assert.deepEqual([1_862_431, 999_700, 12_449, 4.2, 0, -2500].map(usd), [
    "$1.86M",
    "$1M",
    "$12,400",
    "$4.20",
    "$0",
    "−$2,500",
  ]);
  assert.deepEqual([0.0045, 0.1437, 0.5, 5.9696, 255_000].map(rate), [
    "$0.0045",
    "$0.144",
    "$0.50",
    "$5.97",
    "$255,000",
  ]);
  assert.deepEqual([0.55, 0.004, 0.997, 1].map(percent), ["55%", "0.4%", "99.7%", "100%"]);
  assert.deepEqual([0.25, 2.34, 55.6].map(duration), ["6 hours", "2.3 days", "56 days"]);
  assert.deepEqual(["2026-10-09", "2024-12", "undated"].map(date), ["9 Oct 2026", "Dec 2024", "undated"]);
  assert.equal(usdExact(-0.2), "$0");
});

test("what a box shows reads back as the same number", () => {
  for (const value of [0, 0.00379, 47.757, 8192, 1_048_576, 70.6e9, 1e12, 12_345_678, 2e15, -3]) {
    assert.equal(readField(fieldText(amount, value), amount).value, value);
  }
  for (const value of [0.55, 0.005, -0.1, 1]) assert.equal(readField(fieldText(share, value), share).value, value);
});

test("a range gives its middle, an empty box no value, and nonsense a problem", () => {
  const { value, range } = readField("40 to 70", share);
  assert.deepEqual([value, range], [0.55, { low: 0.4, high: 0.7, shape: "uniform" }]);
  assert.equal(readField("2 to 5", { type: "whole" }).value, 4);
  assert.deepEqual(readField(" ", amount), { value: undefined, echo: "" });
  assert.match(readField("70 to 40", amount).problem, /lower number first/);
  assert.match(readField("sixty", amount).problem, /not a number/);
});

const field = (key) => engine.describe().fields.find((each) => each.key === key);
const typed = (key, text) => readField(text, field(key), { chipsPerNode: 8 });

test("a unit is converted to the field's own", () => {
  for (const [key, text, value] of [
    ["deadline_days", "4 weeks", 28],
    ["deadline_days", "36h", 1.5],
    ["deadline_days", "60 days", 60],
    ["hours", "1 month", 730],
    ["hours", "90 min", 1.5],
    ["months", "3 Years", 36],
    ["tpot_ms", "0.05 s", 50],
    ["porting_weeks", "14 days", 2],
    ["data_gb", "2 TB", 2000],
    ["data_gb", "1.5PB", 1.5e6],
    ["data_gb", "2M", 2e6],
    ["data_gb", "1 TiB", 1099.51162778],
    ["shared_fs_gb_per_node", "1 TB per GPU", 8000],
    ["tokens", "300B tokens", 3e11],
    ["tokens", "1.5 trillion tokens", 1.5e12],
    ["parameters", "70B parameters", 7e10],
    ["usd_per_node_hour", "$2.50 per GPU", 20],
    ["usd_per_node_hour", "2,5/GPU-hr", 20],
    ["usd_per_node_hour", "$2 a chip an hour", 16],
    ["usd_per_node_hour", "$24 per node", 24],
    ["usd_per_node_hour", "$1,460 per GPU per month", 16],
    ["usd_per_node", "$30k per GPU", 240_000],
    ["usd_per_kwh", "11 cents", 0.11],
    ["usd_per_kwh", "$90/MWh", 0.09],
    ["usd_per_million_input_tokens", "$0.002 per 1k tokens", 2],
    ["usd_per_million_input_tokens", "0.000003 per token", 3],
    ["disk_usd_per_gb_month", "$80 per TB", 0.08],
    ["nodes", "64 GPUs", 8],
    ["accelerators", "16 nodes", 128],
    ["tokens_per_s_per_accelerator", "8000 tokens/s per node", 1000],
    ["requests_per_second", "864k a day", 10],
    ["requests_per_second", "20 rps", 20],
    ["network_gbps", "3.2 Tbps", 3200],
    ["network_gbps", "400 Gb/s", 400],
    ["network_gbps", "400 GB/s", 3200],
    ["site_kw_limit", "1.2 MW", 1200],
  ]) {
    assert.equal(typed(key, text).value, value, `${key}: ${text}`);
  }
  assert.deepEqual(typed("deadline_days", "2 to 4 weeks").range, { low: 14, high: 28, shape: "uniform" });
  assert.deepEqual(typed("deadline_days", "10 days to 4 weeks").range, { low: 10, high: 28, shape: "uniform" });
});

test("the reading is echoed in the field's unit", () => {
  assert.equal(typed("deadline_days", "4 weeks").echo, "Read as 28 days.");
  assert.equal(typed("tokens", "300B tokens").echo, "Read as 300 billion tokens.");
  assert.equal(typed("usd_per_node_hour", "2.50 per GPU").echo, "Read as $20 per node-hour.");
  assert.match(typed("hours", "1,234").echo, /^Read as 1,234 hours/);
});

test("a unit that does not fit, or could be two, is refused and never guessed", () => {
  for (const [key, text, problem] of [
    ["deadline_days", "2 TB", /“TB” does not fit here. This box is in days/],
    ["hours", "30m", /minutes or months/],
    ["tokens", "300B words", /“words” does not fit/],
    ["usd_per_node", "$2 per GPU-hour", /does not fit/],
    ["usd_per_node_hour", "₽2 per GPU", /US dollars/],
    ["usd_per_node_hour", "2 per GPU per node", /does not fit/],
    ["nodes", "60 GPUs", /7.5 nodes, and it must be a whole number/],
    ["tokens", "1e20", /^It can be at most 10,000 trillion tokens.$/],
    ["tokens", "5", /^It must be at least 1,000 tokens.$/],
  ]) {
    assert.match(typed(key, text).problem ?? "", problem, `${key}: ${text}`);
  }
  assert.match(readField("16 nodes", field("accelerators")).problem, /does not fit/);
});

test("every number's box takes the unit that its label shows", () => {
  for (const each of engine.describe().fields.filter(({ type, unit }) => type !== "name" && unit)) {
    const value = Math.ceil(Math.max(each.min, Math.min(each.max, 2)));
    assert.equal(readField(`${value} ${each.unit}`, each).value, value, each.key);
  }
});

test("a series may be a row or a column, and a gap is never a zero", () => {
  for (const text of ["8 16 0", "8,16,0", "8, 16, 0", "8\r\n16\r\n0\r\n", "8\t16\t0"]) {
    assert.deepEqual(readSeries(text), { values: [8, 16, 0] }, text);
  }
  assert.deepEqual(readSeries("1,024\n12,5"), { values: [1024, 12.5] });
  assert.match(readSeries("8\n\n16").problem, /^Hour 2/);
  assert.match(readSeries("2026-01-01 00:00,8\n2026-01-01 01:00,8").problem, /use Import/);
});

test("a wide span is logarithmic, and a slider gives round values within it", () => {
  const tokens = scaleOver(1e9, 1e13);
  assert.equal(tokens.toValue(0.75), 1e12);
  assert.equal(tokens.toPosition(1e20), 1);
  assert.equal(scaleOver(0, 1).toValue(0.553), 0.55);
  assert.equal(scaleOver(1, 20, { type: "whole" }).toValue(0.3), 7);
});

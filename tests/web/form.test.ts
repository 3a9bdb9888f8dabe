import assert from "node:assert/strict";
import { test } from "node:test";
import { date, duration, fieldText, percent, rate, usd, usdExact } from "../../wasm/wording/format.ts";
import { scaleOver } from "../../web/store/slider-scale.ts";
import { readField } from "../../web/ui/reading.ts";
import { readSeries } from "../../web/ui/series.ts";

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

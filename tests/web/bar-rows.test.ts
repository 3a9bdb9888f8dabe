import assert from "node:assert/strict";
import { test } from "node:test";
import { barRows } from "../../web/parts/charts/bar-rows.ts";
import { cluster, engine } from "./support.ts";

/** The bars of clusters that cost in proportion to their nodes. */
const barsOf = (...nodes) =>
  barRows(engine.evaluate({ ...cluster(...nodes), assume: "nothing" }), undefined).map(({ length, broken }) => [
    Number(length.toFixed(6)),
    broken,
  ]);

test("the longest bar fills the chart", () => {
  assert.deepEqual(barsOf(4, 1, 2), [
    [0.25, false],
    [0.5, false],
    [1, false],
  ]);
});

test("a far dearer option is drawn broken, so that it does not flatten the others", () => {
  assert.deepEqual(barsOf(1, 2, 50), [
    [0.4, false],
    [0.8, false],
    [1, true],
  ]);
});

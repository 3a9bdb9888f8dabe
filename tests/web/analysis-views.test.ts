import assert from "node:assert/strict";
import { test } from "node:test";
import { layoutWords, portWords, spotWords } from "../../wasm/wording/words.ts";
import { foldRegions } from "../../web/features/offers/offer-list.ts";
import { placeAmong, stepFrom, widestStretch } from "../../web/features/what-if/map-grid.ts";
import { logTicks, roundedUp, spaced } from "../../web/ui/geometry.ts";

test("marks, ceilings and ticks keep their distance and stay round", () => {
  assert.deepEqual(
    spaced([10, 12, 30, 7, 0], (at) => at, 5),
    [10, 30, 0],
  );
  assert.deepEqual([1, 130, 2_600_000, 71].map(roundedUp), [1, 150, 3_000_000, 100]);
  assert.deepEqual(logTicks(90, 1100, 4), [100, 200, 500, 1000]);
  assert.deepEqual(logTicks(1e3, 1e9, 4), [1e3, 1e5, 1e7, 1e9]);
  assert.deepEqual(logTicks(1.1, 1.2, 4), [1.1, 1.2]);
});

test("the map finds a value's place, the next square and room for a name", () => {
  const grid = [10, 20, 40];
  assert.deepEqual(
    [5, 10, 30, 99].map((value) => placeAmong(grid, value)),
    [0, 0, 1.5, 2],
  );
  assert.deepEqual(
    [stepFrom(grid, 25, 1), stepFrom(grid, 20, -1), stepFrom(grid, 40, 1), stepFrom(grid, undefined, 1)],
    [40, 10, 40, 20],
  );
  assert.deepEqual(
    widestStretch(
      [
        ["a", "b", "a"],
        [null, "a", "a"],
      ],
      "a",
    ),
    { row: 1, from: 1, to: 2 },
  );
});

const rented = (id, present_usd, more = {}) => ({
  id,
  kind: "cloud",
  status: "ok",
  provider: "P",
  instance: id,
  region: "r",
  purchase: "on_demand",
  accelerator: "h100",
  accelerators: 16,
  days: 10,
  present_usd,
  ...more,
});

test("regions fold together, but not terms or caveats", () => {
  const offers = [
    rented("x", 1, { purchase: "spot", caveats: ["spot", "conditional"] }),
    rented("x", 2, { purchase: "spot", region: "s", caveats: ["spot"] }),
    rented("x", 3, { purchase: "commitment", term_months: 36 }),
    rented("x", 4, { purchase: "commitment", term_months: 12 }),
    rented("x", 5, { purchase: "commitment", term_months: 36, region: "s" }),
  ];
  assert.deepEqual(
    foldRegions(offers).map((group) => group.map(({ present_usd }) => present_usd)),
    [[1], [2], [3, 5], [4]],
  );
});

test("layouts, ports and spot are put in words", () => {
  const layout = {
    data: 32,
    tensor: 8,
    pipeline: 4,
    context: 1,
    expert: 1,
    micro_batch: 1,
    sharding: "none",
    recompute: "none",
  };
  assert.match(
    layoutWords(layout),
    /^32 copies .* across 8 chips \(tensor parallel\) and the layers form 4 stages \(pipeline parallel\)\./,
  );
  assert.match(
    layoutWords({ ...layout, data: 1, tensor: 1, pipeline: 1 }),
    /^One copy of the model trains\. A pass takes 1 sequence/,
  );
  assert.match(
    portWords({ usd: 60_000, repaid_after_runs: 2.1 }, "H100"),
    /\$60,000, repaid after 3 runs against H100/,
  );
  assert.match(portWords({ usd: 60_000, repaid_after_runs: null }, "H100"), /never repaid/);
  assert.match(
    spotWords({ discount_needed: 0.2, discount: 0.1 }),
    /at least 20% below.* It is 10% below, so it is not worth it/,
  );
});

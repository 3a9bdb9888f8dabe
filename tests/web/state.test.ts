import assert from "node:assert/strict";
import { test } from "node:test";
import { freshId, valueAt, withoutRanges, withValue } from "../../wasm/paths.ts";
import { withDemand, withModel } from "../../web/features/import/apply.ts";
import { begun, recorded, redone, undone } from "../../web/store/history.ts";
import { Queue } from "../../web/store/queue.ts";
import { cluster, engine } from "./support.ts";

const scenario = {
  version: 1,
  workload: { kind: "capacity", months: 36 },
  options: [
    { id: "mix", kind: "hybrid", base: { kind: "owned" }, burst: { kind: "cloud" } },
    { id: "mix-2", kind: "owned" },
  ],
  ranges: { "options.mix.base.pue": { low: 1, high: 2 }, "options.mix-2.pue": { low: 1, high: 2 } },
};

test("a path reaches into an option by its id, and leaves the original alone", () => {
  const changed = withValue(scenario, "options.mix.base.pue", 1.2);
  assert.deepEqual(changed.options[0].base, { kind: "owned", pue: 1.2 });
  assert.equal(valueAt(changed, "options.mix.base.pue"), 1.2);
  assert.equal(valueAt(scenario, "options.mix.base.pue"), undefined);
  assert.equal(valueAt(scenario, "workload.constructor"), undefined);
});

test("removing a value removes the group that it leaves empty, but keeps a zero", () => {
  const zero = withValue(scenario, "finance.discount_rate", 0);
  assert.deepEqual(zero.finance, { discount_rate: 0 });
  assert.deepEqual(withValue(zero, "finance.discount_rate", undefined), scenario);
});

test("an option takes its own ranges with it, and not those of a namesake", () => {
  assert.deepEqual(Object.keys(withoutRanges(scenario, "options.mix").ranges), ["options.mix-2.pue"]);
});

test("a new id is free and holds no dot", () => {
  assert.equal(freshId(scenario, "mix"), "mix-3");
  assert.equal(freshId(scenario, "p5.48xlarge"), "p5");
  assert.equal(freshId(scenario, "1x H100"), "option");
});

test("a drag is one step of undo, and a new change ends redo", () => {
  const dragged = recorded(recorded(begun(0), 1, "slider"), 2, "slider");
  assert.equal(undone(dragged).present, 0);
  assert.equal(redone(undone(dragged)).present, 2);
  assert.equal(redone(recorded(undone(dragged), 5)).present, 5);
});

function recordingQueue(answer = ({ verb }) => ({ verb })) {
  const calls = [];
  const queue = new Queue(async (call) => {
    calls.push(call);
    return answer(call);
  });
  const ask = (verb, args = {}, about = scenario) =>
    new Promise((resolve) => queue.request({ verb, scenario: about, args }, resolve));
  return { queue, calls, ask };
}

test("the verdict's analyses go first, equal requests run once, and withdrawn ones never", async () => {
  const { queue, calls, ask } = recordingQueue();
  const asked = [ask("rank"), ask("rank")];
  queue.request({ verb: "fleets", scenario, args: {} }, assert.fail)();
  await Promise.all([...asked, ask("simulate")]);
  await ask("rank");
  assert.deepEqual(
    calls.map(({ verb }) => verb),
    ["simulate", "rank"],
  );
});

const onEngine = () => recordingQueue(({ verb, scenario, args }) => engine.call(verb, scenario, args));
const [PRICE, HOURS] = ["options.a.usd_per_node_hour", "workload.hours"];

function againstPrice(price) {
  const { options, ...rest } = cluster(2, 2);
  return { ...rest, assume: "nothing", options: options.map((option) => ({ ...option, usd_per_node_hour: price })) };
}

test("a long sweep in pieces is the sweep in one, wherever its crossing falls", async () => {
  const args = { input: PRICE, values: Array.from({ length: 30 }, (_, step) => step + 1) };
  // Two equal clusters cross where their prices do. These prices are on and between all the values, joints included.
  for (let price = 1.5; price < 30; price += 0.5) {
    const { calls, ask } = onEngine();
    const sweep = await ask("sweep", args, againstPrice(price));
    assert.ok(calls.length > 1);
    assert.equal(sweep.crossings.length, 1, `at ${price}`);
    assert.ok(Math.abs(sweep.crossings[0].value - price) < 1e-6 * price, `${sweep.crossings[0].value} for ${price}`);
    assert.deepEqual(sweep, engine.sweep(againstPrice(price), args));
  }
});

test("a map by rows is the map in one, and a refusal ends the pieces", async () => {
  const { calls, ask } = onEngine();
  const grid = { x_input: HOURS, x: [1, 2], y_input: PRICE, y: [5, 15, 25] };
  assert.deepEqual(await ask("map", grid, againstPrice(10)), engine.map(againstPrice(10), grid));
  const refused = await ask("sweep", { input: "workload.nothing", values: Array(30).fill(1) }, againstPrice(10));
  assert.ok(refused.errors.length > 0);
  assert.equal(calls.length, 3 + 1);
});

test("a runner that fails gives a fault, and the queue goes on", async () => {
  const { ask } = recordingQueue(({ verb }) => (verb === "rank" ? assert.fail("broken") : { verb }));
  assert.match((await ask("rank")).errors[0].message, /broken/);
  assert.deepEqual(await ask("fleets"), { verb: "fleets" });
});

test("an import takes away the ranges on the inputs that it replaces, and no others", () => {
  const range = { low: 0.4, high: 0.7 };
  const ranges = { "workload.utilization": range, "workload.model.parameters": range, "workload.months": range };
  const left = (changed) => Object.keys(changed.ranges);
  const levels = [{ accelerators: 8, share: 1 }];
  assert.deepEqual(left(withDemand({ ...scenario, ranges }, levels)), ["workload.model.parameters", "workload.months"]);
  assert.deepEqual(left(withModel({ ...scenario, ranges }, { name: "Ours", architecture: {} })), [
    "workload.utilization",
    "workload.months",
  ]);
});

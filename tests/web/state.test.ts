import assert from "node:assert/strict";
import { test } from "node:test";
import { freshId, valueAt, withoutRanges, withValue } from "../../wasm/paths.ts";
import { withDemand, withModel } from "../../web/features/import/apply.ts";
import { begun, recorded, redone, undone } from "../../web/store/history.ts";
import { Queue } from "../../web/store/queue.ts";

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
  const ask = (verb, args = {}) => new Promise((resolve) => queue.request({ verb, scenario, args }, resolve));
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

test("a long sweep goes in pieces that join up, with the crossing at a joint kept", async () => {
  const { calls, ask } = recordingQueue(({ args: { values } }) => ({
    values,
    options: [{ id: "a", present_usd: values.map((value) => 2 * value) }],
    cheapest: values.map(() => "a"),
    crossings: values.includes(12) && values.includes(13) ? [{ value: 12.5 }] : [],
  }));
  const values = Array.from({ length: 30 }, (_, step) => step);
  const sweep = await ask("sweep", { input: "workload.months", values });
  assert.equal(calls.length, 3);
  assert.deepEqual(sweep.values, values);
  assert.equal(sweep.options[0].present_usd[29], 58);
  assert.deepEqual(sweep.crossings, [{ value: 12.5 }]);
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
  assert.deepEqual(left(withModel({ ...scenario, ranges }, "llama3-8b")), ["workload.utilization", "workload.months"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { compareWithBaseline } from "../../web/features/what-if/steps.ts";
import { addOption, removeOption, replaceScenario, result, scenario, setInputs } from "../../web/store/store.ts";
import { cluster, engine, rented, WITH_A_MIX } from "./support.ts";

async function evaluate(given) {
  const answer = engine.evaluate(given, { inputs: true });
  if (answer.errors) throw new Error(answer.errors[0].message);
  return answer;
}

async function stepsAfter(baseline, change) {
  replaceScenario(baseline);
  change();
  return (await compareWithBaseline(baseline, scenario.value, evaluate)).steps;
}

const pathsOf = (steps) => steps.map(({ edits }) => edits.map(({ path }) => path).join(" + "));

test("a price that a mix follows is one row, with the winner that typing it gives", async () => {
  const steps = await stepsAfter(WITH_A_MIX, () => setInputs({ "options.own.usd_per_node": 200_000 }));
  assert.deepEqual(pathsOf(steps), ["options.own.usd_per_node"]);
  assert.equal(steps[0].scenario.options[0].base.usd_per_node, 200_000);
  assert.deepEqual(steps[0].result, result.value);
});

test("another machine, a removal and an addition are a row each, and a name or a range is none", async () => {
  const baseline = { ...cluster(2, 2, 2), ranges: { "options.b.usd_per_node_hour": { low: 1, high: 2 } } };
  const steps = await stepsAfter(baseline, () => {
    setInputs({ "options.a": rented({ id: "a", nodes: 2, instance: "p4de.24xlarge", region: "us-west-2" }) });
    setInputs({ "options.c.label": "Renamed", title: "Renamed" });
    removeOption("b");
    addOption(rented({ id: "new" }));
  });
  assert.deepEqual(pathsOf(steps), ["options.a", "options.b", "options.new"]);
});

test("edits that the engine accepts only together share a row", async () => {
  const steps = await stepsAfter(cluster(2), () => setInputs({ "workload.hours": undefined, "workload.steps": 1000 }));
  assert.deepEqual(pathsOf(steps), ["workload.hours + workload.steps"]);
});

const EDITS = [
  [
    WITH_A_MIX,
    {
      "workload.utilization": [0.3, 0.9],
      "finance.discount_rate": [0, 0.15, undefined],
      "options.own.usd_per_node": [200_000, 320_000, undefined],
      "options.own.usd_per_kwh": [0.05, 0.2],
      "options.rent.usd_per_node_hour": [24, 60, undefined],
      "options.mix.base.usd_per_node": [200_000, 280_000, undefined],
      "options.mix.burst.usd_per_node_hour": [24, 30],
    },
  ],
  [
    cluster(4, 4, 8, 4),
    { "workload.hours": [5, 50], "options.a.nodes": [2, 4, 8], "options.b.nodes": [2, 4], "options.c.nodes": [4, 16] },
  ],
];

test("after seeded edits, each step is what typing its edit gives, and the last is the present scenario", async () => {
  let state = 12;
  const pick = (items) => {
    state = (state * 48_271) % 2_147_483_647;
    return items[state % items.length];
  };
  let checked = 0;
  for (let round = 0; round < 80; round++) {
    const [start, choices] = pick(EDITS);
    const typeSome = (times) => {
      for (let typed = 0; typed < times; typed++) {
        const [path, values] = pick(Object.entries(choices));
        setInputs({ [path]: pick(values) });
      }
      return scenario.value;
    };
    replaceScenario(start);
    const [baseline, present] = [typeSome(2), typeSome(4)];
    const { steps } = await compareWithBaseline(baseline, present, evaluate);

    replaceScenario(baseline);
    for (const step of steps) {
      for (const { path, after } of step.edits) setInputs({ [path]: after });
      assert.deepEqual(step.scenario, scenario.value, `round ${round}: ${pathsOf([step])}`);
      checked++;
    }
    assert.deepEqual(scenario.value, present, `round ${round}`);
  }
  assert.ok(checked > 100, `${checked} steps`);
});

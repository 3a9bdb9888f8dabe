import assert from "node:assert/strict";
import { test } from "node:test";
import { withValue } from "../../wasm/paths.ts";
import { leastPresentCost } from "./exact-plan.ts";
import { randomPlan } from "./random-plans.ts";
import { ask, dice, evaluateAt, seeds, Tally } from "./support.ts";

const TWISTS = ["plain", "chips", "speeds", "owed", "cap", "entry"];
const planIn = (scenario) => ask("evaluate", scenario).options[0];
const differs = (got, expected) =>
  Math.abs(got - expected) <= 1e-9 * Math.abs(expected) ? [] : [`${got}, not ${expected}`];

/** A full proof can take minutes. A limit on branching, unlike one on time, gives the same answer on every machine. */
const EFFORT = { mip_max_nodes: 20 };

function gapFaults(t, seed, twist) {
  const scenario = randomPlan(dice(seed), twist, [6, 9, 12]);
  const { bound, best } = leastPresentCost(scenario, EFFORT);
  const { present_usd: cost } = planIn(scenario);
  const above = (other) => `${(100 * (cost / other - 1)).toFixed(2)}%`;
  t.diagnostic(`seed ${seed}: ${above(best)} above HiGHS's plan, ${above(bound)} above its bound`);
  const near = cost >= bound * (1 - 1e-6) && cost <= best * 1.005;
  return [near ? [] : [`${cost} against ${best}, and at least ${bound}`], scenario];
}

for (const twist of TWISTS) {
  test(`a plan is within 0.5% of HiGHS's, and never under its bound: ${twist}`, (t) => {
    const tally = new Tally();
    for (const seed of seeds(8)) tally.check("optimum", ...gapFaults(t, seed, twist));
    tally.finish(t, { optimum: 8 });
  });
}

test("a small fleet passes from one size of node to another", (t) => {
  for (const seed of [15, 18, 22]) assert.deepEqual(gapFaults(t, seed, "chips")[0], []);
});

test("hourly work changes seller as soon as a spend commitment is used up", (t) => {
  for (const seed of [15, 26, 27]) assert.deepEqual(gapFaults(t, seed, "owed")[0], []);
});

test("a plan's orders cost the same when they are typed in, and a sweep gives what typing gives", (t) => {
  const tally = new Tally();
  for (const seed of seeds(20)) {
    const scenario = randomPlan(dice(seed), ["plain", "chips", "cap"][seed % 3], [12, 24, 36]);
    const { orders, present_usd: cost } = planIn(scenario);
    const every = scenario.options[0].sources.slice(1).flatMap(({ id: source }) =>
      Array.from({ length: scenario.workload.months }, (_, month) => ({
        ...{ source, month },
        nodes: orders.find((order) => order.source === source && order.month === month)?.nodes ?? 0,
      })),
    );
    tally.check(
      "orders",
      differs(planIn(withValue(scenario, "options.best.orders", every)).present_usd, cost),
      scenario,
    );

    for (const [input, value] of [
      ["workload.parts.part0.growth_per_month", 0.02],
      ["options.best.sources.short.usd_per_node_hour", 20],
    ]) {
      const [swept] = ask("sweep", scenario, { input, values: [value] }).options[0].present_usd;
      tally.check("sweep", differs(swept, evaluateAt(scenario, [input], value).options[0].present_usd), scenario);
    }
  }
  tally.finish(t, { orders: 20, sweep: 40 });
});

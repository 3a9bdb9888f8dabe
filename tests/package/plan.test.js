import assert from "node:assert/strict";
import { test } from "node:test";
import { attempt, builtCommand, root } from "./support.js";

const h100 = (id, more) => ({ id, kind: "cloud", accelerator: "h100", ...more });
const scenario = {
  ...{ version: 1, assume: "nothing" },
  workload: { kind: "capacity", accelerator: "h100", accelerators: 32, months: 12 },
  options: [
    h100("rent", { usd_per_node_hour: 40 }),
    h100("term", { purchase: "commitment", term_months: 6, usd_per_node_hour: 25 }),
  ],
};

const plan = (document, ...flags) =>
  attempt(builtCommand, ["plan", "-", ...flags], { input: JSON.stringify(document), cwd: root });

test("plan mixes a scenario's options, and prints the orders, the saving and the regret", () => {
  const { stdout } = plan(scenario);
  assert.match(stdout, /^Commit to 32 H100s for 6 months now and decide on 1 order later, for \$876,000\./);
  assert.match(stdout, /All on demand +\$1\.4M +\$526,000/);
  assert.match(stdout, /Demand halves +\$657,000 +\$219,000 +\$219,000/);
  const { orders } = JSON.parse(plan(scenario, "--json").stdout).plan;
  assert.deepEqual(
    orders.map(({ source, month, nodes }) => [source, month, nodes]),
    [
      ["term", 0, 4],
      ["term", 6, 4],
    ],
  );
});

test("plan needs no options, and says why there is no plan", () => {
  assert.equal(plan({ ...scenario, options: undefined }).status, 0);
  const { status, stderr } = plan({ ...scenario, workload: { ...scenario.workload, months: 200 } });
  assert.equal(status, 1);
  assert.match(stderr, /A plan covers at most 120 months/);
});

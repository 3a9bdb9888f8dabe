import assert from "node:assert/strict";
import { test } from "node:test";
import { valueAt, withValue } from "../../wasm/paths.ts";
import { ordersTable, placesTable } from "../../wasm/wording/plan.ts";
import { composeVerdict } from "../../wasm/wording/sentences.ts";
import { orderTable } from "../../web/features/export/plan-tables.ts";
import { addedToPlan, NEW_PARTS, withPart } from "../../web/store/portfolio.ts";
import { withEditsOwned } from "../../web/store/suggested.ts";
import { engine } from "./support.ts";

const { fields } = engine.describe();
const h100 = (id, more) => ({ id, kind: "cloud", accelerator: "h100", ...more });
const RENT = h100("rent", { usd_per_node_hour: 40 });
const TERM = h100("term", { purchase: "commitment", term_months: 12, usd_per_node_hour: 20 });
const TRAINIUM = { ...TERM, id: "trn", accelerator: "trainium2", usd_per_node_hour: 30 };
const chips = (id, accelerators, more) => ({ id, kind: "capacity", accelerator: "h100", accelerators, ...more });

const MIXED = {
  ...{ version: 1, assume: "nothing" },
  workload: {
    ...{ kind: "portfolio", months: 12, continues: true },
    parts: [
      chips("batch", 16, { speeds: { trainium2: 1 } }),
      chips("lab", 8, { speeds: { trainium2: 0.25 }, start_month: 6 }),
      chips("demo", 8, { utilization: 0.1, cuda_only: true }),
    ],
  },
  options: [{ id: "plan", kind: "plan" }, RENT, TERM, TRAINIUM],
};

test("what a plan signs for includes bringing it up, and the resale that is said is its own", () => {
  const terms = { usd_per_node: 100_000, install_usd: 15_000, life_months: 12, resale_share: 0.5, lead_months: 0 };
  const scenario = {
    ...MIXED,
    workload: { kind: "portfolio", months: 12, parts: [chips("floor", 8), chips("peak", 24, { utilization: 0.05 })] },
    options: [{ id: "plan", kind: "plan" }, RENT, { id: "own", kind: "owned", accelerator: "h100", ...terms }],
  };
  const result = engine.evaluate(scenario, { inputs: true });
  const { detail, followUps } = composeVerdict({ scenario, result });
  // The plan buys one node and rents the peak. Owning alone buys four, which would be worth $200,000.
  assert.match(detail, /^Today you sign for \$115,000/);
  assert.ok(followUps.includes("This assumes that the hardware of the plan is worth $50,000 at the end."), followUps);
});

test("the verdict says what to sign, and what Trainium would do", () => {
  const result = engine.evaluate(MIXED, { inputs: true });
  const { figures, detail } = composeVerdict({ scenario: MIXED, result });
  // $30 for 8,760 hours, $20 for 4,380 and $40 for 876.
  assert.equal(
    figures,
    "Commit to 16 Trainium2 chips for 1 year now, decide on 1 order later and rent the rest by the hour, for $385,000 over a year.",
  );
  // A node of it does 4 H100s' work for $30, and a node of H100s does 8 for $20.
  assert.equal(detail, "Trainium takes batch. It could run lab at 3 times the least cost, and cannot run demo.");
  const [plan] = result.options;
  assert.deepEqual(ordersTable(plan).rows[1].slice(1), [
    "Commit to 8 H100s for 1 year",
    "H100, 1-year commitment",
    "1",
    "$175,000",
  ]);
  assert.deepEqual(placesTable(plan).rows[2], ["Demo", "H100, on demand (100%)"]);
  assert.deepEqual(orderTable({ result }).rows[1], [
    "Best plan",
    "Decide later",
    6,
    "H100, 1-year commitment",
    1,
    8,
    6,
    18,
    175_200,
  ]);
});

test("parts and sources go by their ids in a path", () => {
  const changed = withValue(MIXED, "workload.parts.lab.accelerators", 24);
  assert.deepEqual(
    changed.workload.parts.map((part) => part.accelerators),
    [16, 24, 8],
  );
  assert.equal(valueAt(changed, "workload.parts.lab.accelerators"), 24);
  assert.equal(withValue(MIXED, "workload.parts.lab", undefined).workload.parts.length, 2);
});

test("one demand becomes the first part, at the same cost and with its ranges", () => {
  const one = {
    ...{ version: 1, assume: "nothing", options: [RENT] },
    workload: { kind: "capacity", accelerator: "h100", accelerators: 16, utilization: 0.5, months: 12 },
    ranges: { "workload.utilization": { low: 0.4, high: 0.6 }, "workload.months": { low: 6, high: 18 } },
  };
  for (const part of Object.values(NEW_PARTS)) {
    const two = withPart(one, part, fields);
    assert.deepEqual(Object.keys(two.ranges), ["workload.parts.standing.utilization", "workload.months"]);
    assert.ok(engine.evaluate(two).options[0].total_usd > 2 * 4380 * 40);
    const first = withValue(two, `workload.parts.${two.workload.parts[1].id}`, undefined);
    assert.equal(engine.evaluate(first).options[0].total_usd, 2 * 4380 * 40);
  }
});

test("a job joins a plan with its prices, constraints, chips and speeds", () => {
  const job = {
    ...{ version: 1, assume: "nothing", constraints: { no_interruptions: true }, finance: { tax_rate: 0.2 } },
    workload: { kind: "training", model: "llama3-8b", tokens: 1e11, deadline_days: 70, data_gb: 5 },
    options: [{ ...RENT, accelerator: "h200", nodes: 2, setup_hours: 3, tokens_per_s_per_accelerator: 7000 }],
  };
  const plan = addedToPlan(job, engine.evaluate(job), MIXED, fields);
  assert.deepEqual(plan.workload.parts[3], {
    ...{ id: "training", kind: "training", model: "llama3-8b", tokens: 1e11 },
    ...{ end_month: 3, speeds: { h200: 7000 } },
  });
  assert.deepEqual(plan.options.at(-1), { ...RENT, id: "rent-2", accelerator: "h200" });
  assert.deepEqual([plan.constraints, plan.finance], [job.constraints, job.finance]);
  const { warnings, decision } = engine.evaluate(plan);
  assert.deepEqual([warnings, decision.winner], [[], "plan"]);
});

test("a cluster becomes so many busy hours", () => {
  const run = { version: 1, assume: "nothing", workload: { kind: "run", hours: 73 }, options: [{ ...RENT, nodes: 4 }] };
  const plan = addedToPlan(run, engine.evaluate(run), undefined, fields);
  assert.equal(Math.round(engine.evaluate(plan).options[0].total_usd), 4 * 73 * 40);
});

test("a suggested option stays once an order is fixed on it", () => {
  const before = withValue(MIXED, "options.term.suggested", true);
  const after = withValue(before, "options.plan.orders", [{ source: "term", month: 0, nodes: 1 }]);
  assert.equal(valueAt(withEditsOwned(before, after), "options.term.suggested"), undefined);
});

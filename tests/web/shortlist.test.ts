/** The store following the market, with a worker whose answers come when the test says. */
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { startAnalyses } from "../../web/store/analysis.ts";
import { fixOptions, followEdits, followMarket, keepOption, shortlistPending } from "../../web/store/shortlist.ts";
import {
  addOption,
  canUndo,
  redo,
  removeOption,
  replaceScenario,
  result,
  scenario,
  setInputs,
  undo,
} from "../../web/store/store.ts";
import { isSuggested } from "../../web/store/suggested.ts";
import { engine, rented } from "./support.ts";

const calls = [];
startAnalyses(
  ({ verb, scenario, args }) => new Promise((done) => calls.push(() => done(engine.call(verb, scenario, args)))),
);
followEdits();

const turn = () => new Promise((resume) => setImmediate(resume));

async function answerOne() {
  await turn();
  calls.shift()();
  await turn();
}

async function answerAll() {
  for (await turn(); calls.length > 0; ) await answerOne();
}

const seller = (provider, usd_per_node_hour) => ({
  provider,
  name: `${provider}-8x`,
  accelerator: "h100",
  accelerators: 8,
  network_gbps: 3200,
  offers: [{ region: "us-east-1", purchase: "on_demand", usd_per_node_hour, as_of: "2099-01-01" }],
});

/** Two sellers far under any list price, so that the market's best is known. */
const ASKED = {
  version: 1,
  assume: "nothing",
  workload: { kind: "capacity", accelerator: "h100", accelerators: 16, utilization: 0.5, months: 12 },
  options: [rented({ id: "mine", usd_per_node_hour: 50 })],
  catalog: { instances: [seller("Acme", 0.1), seller("Bolt", 0.2)] },
};

const suggested = () => scenario.value.options.filter(isSuggested);
const from = (provider) => scenario.value.options.filter((option) => option.provider === provider);
const winner = () => result.value.options.find(({ id }) => id === result.value.decision.winner);

async function type(values, how) {
  setInputs(values, how);
  await answerAll();
}

beforeEach(async () => {
  await answerAll();
  replaceScenario({ ...ASKED }, { fresh: true });
});

test("opening changes nothing, and an edit brings the market in the same step of Undo", async () => {
  await answerAll();
  assert.deepEqual(scenario.value, ASKED);
  setInputs({ "workload.months": 24 });
  assert.ok(shortlistPending.value);
  await answerAll();
  assert.ok(!shortlistPending.value);
  assert.equal(winner().provider, "Acme");
  // Two nodes, half of 24 months of 730 hours, at ten cents.
  assert.ok(Math.abs(winner().total_usd - 1752) < 0.01);
  const edited = scenario.value;
  undo();
  assert.deepEqual([scenario.value, canUndo.value], [ASKED, false]);
  redo();
  assert.equal(scenario.value, edited);
});

test("an answer never lands on a newer edit, and Undo to an unanswered one asks again", async () => {
  setInputs({ "constraints.providers": "Acme" });
  await turn();
  setInputs({ "constraints.providers": "Bolt" });
  await answerOne();
  assert.deepEqual([suggested(), scenario.value.constraints.providers], [[], "Bolt"]);
  await answerAll();
  assert.equal(winner().provider, "Bolt");
  undo();
  await answerAll();
  assert.equal(winner().provider, "Acme");
});

test("typing on after an answer is still one step of Undo", async () => {
  for (const months of [2, 24]) await type({ "workload.months": months }, { control: "workload.months" });
  undo();
  assert.deepEqual(scenario.value, ASKED);
});

test("an option that is edited, given a range, copied or kept is the user's, and outlasts the shortlist", async () => {
  const range = { low: 1, high: 3 };
  const ways = [
    ({ id }) => setInputs({ [`options.${id}.usd_per_node_hour`]: 2 }),
    ({ id }) => setInputs({ [`options.${id}.usd_per_node_hour`]: undefined }, { range }),
    ({ id }) => keepOption(id),
    (option) => addOption(option),
    () => {},
  ];
  const left = [];
  for (const way of ways) {
    replaceScenario({ ...ASKED }, { fresh: true });
    await type({ "workload.months": 24 });
    way(from("Acme")[0]);
    await type({ "constraints.providers": "Bolt" });
    left.push(from("Acme").length);
  }
  assert.deepEqual(left, [1, 1, 1, 1, 0]);
});

test("a removed offer stays away until the market is followed again", async () => {
  await type({ "workload.months": 24 });
  removeOption(from("Acme")[0].id);
  await type({ "workload.months": 36 });
  assert.deepEqual(from("Acme"), []);
  followMarket();
  await answerAll();
  assert.equal(winner().provider, "Acme");
});

test("a fixed comparison gains nothing, even when its options are replaced one by one", async () => {
  fixOptions();
  addOption(rented({ id: "other" }));
  removeOption("mine");
  await type({ "workload.months": 24 });
  assert.deepEqual(
    scenario.value.options.map(({ id }) => id),
    ["other"],
  );
  followMarket();
  await answerAll();
  assert.equal(winner().provider, "Acme");
});

test("a scenario with no options is answered without an edit, and a refused one is asked about once", async () => {
  replaceScenario({ ...ASKED, options: [] });
  await answerAll();
  assert.equal(winner().provider, "Acme");
  replaceScenario({ ...ASKED, workload: { ...ASKED.workload, months: -1 }, options: [] });
  await answerOne();
  assert.deepEqual([calls, shortlistPending.value], [[], false]);
});

test("a cluster's new size reaches the suggested options and leaves them suggested", async () => {
  replaceScenario({ ...ASKED, workload: { kind: "run", hours: 10 }, options: [rented({ id: "mine", nodes: 2 })] });
  await type({ "workload.hours": 20 });
  await type({ "options.mine.nodes": 4 }, { control: "options.mine.nodes" });
  assert.deepEqual(
    from("Acme").map(({ nodes, suggested }) => [nodes, suggested]),
    [[4, true]],
  );
});

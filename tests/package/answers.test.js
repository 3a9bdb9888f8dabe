import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { readText } from "../../scripts/build/files.ts";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { EXAMPLES } from "../../web/store/examples.ts";
import { FAILING, seeded } from "./scenarios.js";

const engine = await builtEngine();
const answers = JSON.parse(readText("core/api/answers.schema.json"));
const ajv = new Ajv({ strictTypes: false })
  .addSchema(engine.schema(), "scenario.schema.json")
  .addSchema(answers, "answers");

function assertFits(schema, value, what) {
  const fits = ajv.getSchema(schema);
  assert.ok(fits(value), `${what}: ${JSON.stringify(fits.errors, null, 1)}`);
}

const asked = new Set();

function ask(verb, document, args) {
  const answer = engine.call(verb, document, args);
  assertFits("answers", { [verb]: answer }, `${verb} ${JSON.stringify([document, args, answer.errors])}`);
  asked.add(verb);
  return answer;
}

const MOVED = {
  run: ["workload.hours", [10, 100]],
  training: ["workload.tokens", [1e10, 1e11]],
  images: ["workload.images", [1e7, 1e8]],
  capacity: ["workload.utilization", [0.1, 0.9]],
  portfolio: ["workload.months", [12, 36]],
  inference: ["workload.requests_per_second", [0.01, 50]],
};

function askEverything(scenario) {
  const { kind } = scenario.workload;
  // Demand given as levels has no one utilisation, and a job given in images has no tokens.
  const [input, values] = MOVED[scenario.workload.demand ? "portfolio" : scenario.workload.images ? "images" : kind];
  const [first, second] = scenario.options.map(({ id }) => id);
  const { decision } = ask("evaluate", scenario, { inputs: true });
  for (const verb of ["pin", "sensitivity", "insights"]) ask(verb, scenario);
  ask("simulate", scenario, { draws: 20 });
  ask("sweep", scenario, { input, values });
  ask("map", scenario, { x_input: input, x: values, y_input: "finance.discount_rate", y: [0.1] });
  if (second) ask("break-even", scenario, { input, between: [first, second] });
  if (kind === "inference") ask("serving-curves", scenario);
  const plan = scenario.options.find((option) => option.kind === "plan");
  if (plan) ask("review-plan", scenario, { option: plan.id });
  if (kind === "training") ask("fleets", scenario);
  if (kind === "training" && decision.winner) ask("repeat", scenario, { option: decision.winner, runs_per_year: 3 });
}

test("every example fits the scenario's schema, and its answers fit theirs", () => {
  for (const { id, scenario } of EXAMPLES) {
    assertFits("scenario.schema.json", scenario, id);
    askEverything(scenario);
    ask("rank", scenario);
    ask("recommend", scenario);
    if (scenario.workload.kind !== "run") ask("recommend", { ...scenario, options: undefined }, { inputs: true });
  }
});

test("so do the answers about options that fail", () => {
  for (const [code, scenario] of Object.entries(FAILING)) {
    assert.equal(ask("evaluate", scenario).options[0].reason_code, code);
    askEverything(scenario);
  }
});

test("so do the answers to seeded scenarios", () => {
  for (let seed = 0; seed < 24; seed++) askEverything(seeded(seed));
});

test("so do the answers that need no scenario, and a refusal", () => {
  ask("describe", {});
  ask("schema", {});
  ask("model", { parameters: 7e9 });
  const query = { id: 7, model: "llama3-70b", accelerator: "h100", precision: "bf16" };
  const served = { ...query, kind: "inference", input_len: 1000, output_len: 100 };
  const queries = [
    { ...served, accelerators: 1 },
    { ...served, accelerators: 8 },
    { ...query, kind: "training", accelerators: 64 },
  ];
  assert.deepEqual(
    ask("throughput", queries).map(({ status }) => status),
    ["infeasible", "ok", "ok"],
  );
  const lines = {
    x: [0, 2],
    series: [
      { id: "up", y: [0, 2] },
      { id: "down", y: [2, 0] },
    ],
  };
  assert.deepEqual(ask("crossings", lines), { crossings: [{ x: 1, y: 1, lower: "down", higher: "up" }] });
  assert.deepEqual(engine.crossings(lines), ask("crossings", lines));
  const patches = [1, 2].map((value) => ({ figures: [{ id: "a", value }] }));
  assert.deepEqual(engine.mergeCatalogs(patches), ask("merge-catalogs", patches));
  assertFits("answers#/$defs/Faults", engine.evaluate({}), "a refusal");
});

test("every verb in the schema has been asked", () => {
  assert.deepEqual([...asked].sort(), Object.keys(answers.properties).sort());
});

test("a key that the schema lacks is caught, however deep", () => {
  for (const holder of [(result) => result, (result) => result.options[0], (result) => result.options[0].lines[0]]) {
    const result = engine.evaluate(EXAMPLES[0].scenario);
    holder(result).surprise = 1;
    assert.equal(ajv.validate("answers", { evaluate: result }), false);
  }
});

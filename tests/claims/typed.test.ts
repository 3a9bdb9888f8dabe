/** An input changes in one way: a sweep or a draw of a value gives what typing the value gives. */
import { test } from "node:test";
import { mix, owned, rented, scenarioOf, trainium } from "./scenarios.ts";
import { ask, evaluateAt, fieldAt, isNumeric, Tally, typed } from "./support.ts";

const model = { layers: 32, hidden: 4096, heads: 32, kv_heads: 8, ffn: 14336, vocab: 128256 };
const api = { kind: "api", usd_per_million_input_tokens: 0.2, usd_per_million_output_tokens: 0.4 };
const traffic = { kind: "inference", model, requests_per_second: 80, input_len: 2000, output_len: 300, months: 24 };
const demand = { kind: "capacity", accelerator: "h100", accelerators: 64, utilization: 0.6, months: 36 };

/** `fleet(n)` states a number of nodes, or leaves it to be chosen. */
const scenarios = (fleet) => [
  scenarioOf(
    { kind: "run", hours: 300 },
    { spot: rented("spot", { nodes: 8 }), own: owned({ nodes: 4, site: "own_room" }) },
  ),
  scenarioOf(
    { kind: "training", model, tokens: 2e11, deadline_days: 40 },
    { trn: trainium(fleet(16)), rent: rented("on_demand", { ...fleet(16), tokens_per_s_per_accelerator: 7000 }) },
  ),
  scenarioOf(demand, { commit: rented("commitment", fleet(14)), mix: mix(owned(fleet(5)), rented("on_demand")) }),
  scenarioOf(traffic, { own: owned(fleet(12)), rent: rented("on_demand"), api }),
];

/** A value that the input may take, and does not have now. */
function anotherValue(path, now) {
  const { min, max, type, usual = [Math.max(min, 0), Math.min(max, 8)] } = fieldAt(path);
  const wanted = now ? now * (now * 1.25 <= max ? 1.25 : 0.8) : usual[0] + 0.25 * (usual[1] - usual[0]);
  return Math.min(max, Math.max(min, type === "whole" ? Math.ceil(wanted) : wanted));
}

function* numericInputs(scenario) {
  for (const [path, { value }] of Object.entries(ask("evaluate", scenario, { inputs: true }).inputs)) {
    if (isNumeric(path)) yield [path, anotherValue(path, value)];
  }
}

function* differences(got, typedIn) {
  for (const { id, present_usd } of typedIn) {
    const same = got(id) === present_usd || Math.abs(got(id) / present_usd - 1) < 1e-9;
    if (!same) yield `${id} gets ${got(id)}, and typing gives ${present_usd}`;
  }
}

test("a sweep gives what typing gives, for every number", (t) => {
  const tally = new Tally();
  for (const scenario of scenarios(() => ({}))) {
    for (const [input, value] of numericInputs(scenario)) {
      const { options, errors } = evaluateAt(scenario, [input], value);
      // After another value, so that what the first step leaves behind would show.
      const swept = ask("sweep", scenario, { input, values: [anotherValue(input, value), value] });
      const got = (id) => swept.options.find((option) => option.id === id).present_usd[1];
      tally.check(errors ? "refused" : "sweep", differences(got, options), { input, value, scenario });
    }
  }
  tally.finish(t, { sweep: 400 });
});

const exactly = (value) => ({ low: value, high: value });

/** The scenario with each uncertain input stated, and the ranges that hold those still. */
function withoutDoubt(uncertain) {
  const { inputs } = ask("evaluate", uncertain, { inputs: true });
  const doubted = Object.entries(inputs).filter(([, input]) => "low" in input);
  return {
    scenario: doubted.reduce((next, [path, { value }]) => typed(next, [path], value), uncertain),
    still: Object.fromEntries(doubted.map(([path, { value }]) => [path, exactly(value)])),
  };
}

/** What a draw keeps, and typing would choose again. */
const planOf = ({ status, booked_days, serving, base_nodes }) =>
  JSON.stringify([status, booked_days, serving?.replica?.chips, base_nodes]);

test("a range of no width gives what typing gives, for every number", (t) => {
  const tally = new Tally();
  for (const { scenario, still } of scenarios((nodes) => ({ nodes })).map(withoutDoubt)) {
    const plans = ask("evaluate", scenario).options.map(planOf);
    for (const [input, value] of numericInputs(scenario)) {
      const drawn = ask("simulate", { ...scenario, ranges: { ...still, [input]: exactly(value) } }, { draws: 3 });
      const got = (id) => drawn.options.find((option) => option.id === id).p50_usd;
      const { options } = evaluateAt(scenario, [input], value);
      const alike = options.filter((option, place) => planOf(option) === plans[place]);
      const kind = alike.length === plans.length ? "draw" : "planned again";
      tally.check(kind, differences(got, alike), { input, value, scenario });
    }
  }
  tally.finish(t, { draw: 400 });
});

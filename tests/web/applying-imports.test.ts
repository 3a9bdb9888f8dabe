import assert from "node:assert/strict";
import { test } from "node:test";
import { withDemand, withTraffic } from "../../web/features/import/apply.ts";
import { engine, rented } from "./support.ts";

const priced = (workload) => ({
  ...{ version: 1, assume: "nothing", workload },
  options: [rented({ id: "rent", usd_per_node_hour: 10 })],
});
const totalOf = (scenario) => Math.round(engine.evaluate(scenario).options[0].total_usd);
const chips = (accelerators) => ({ kind: "capacity", accelerator: "h100", accelerators });
const HALF_THE_TIME = [{ accelerators: 80, share: 0.5 }];

test("imported usage takes the place of the demand, and its trend of the yearly growth", () => {
  const before = priced({ ...chips(8), utilization: 0.9, months: 2, growth_per_year: 0.3 });
  // Ten nodes and then eleven, for half of each month.
  assert.equal(totalOf(withDemand(before, HALF_THE_TIME, 0.1)), (10 + 11) * 365 * 10);
});

test("in a plan it becomes one more part", () => {
  const before = priced({ kind: "portfolio", months: 2, parts: [{ id: "usage", ...chips(8) }] });
  assert.equal(totalOf(withDemand(before, HALF_THE_TIME, 0.1)), (2 * 730 + (10 + 11) * 365) * 10);
});

test("an imported trace takes the place of traffic that was typed as tokens a day", () => {
  const before = {
    ...{ version: 1, assume: "nothing" },
    workload: { kind: "inference", model: "llama3-8b", months: 1, tokens_per_day: 1e9, input_len: 5, output_len: 5 },
    options: [{ id: "api", kind: "api", usd_per_million_input_tokens: 1, usd_per_million_output_tokens: 2 }],
  };
  const trace = { requests_per_second: 2, input_len: 800, output_len: 100, peak_to_average: 3 };
  assert.equal(totalOf(withTraffic(before, trace)), (2 * 730 * 3600 * (800 + 2 * 100)) / 1e6);
});

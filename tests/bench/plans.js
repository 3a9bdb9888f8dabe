// A plan of 36 months with four parts and five sources, as the page's worker is asked for it.
import { shippedCatalog } from "../../scripts/build/catalog.ts";
import { readWasm } from "../../scripts/build/inputs.ts";
import { createEngine } from "../../wasm/engine.ts";
import { answered, medianTime } from "./measure.js";

const p5 = (id, purchase, more) => ({
  id,
  kind: "cloud",
  instance: "p5.48xlarge",
  region: "us-east-1",
  purchase,
  ...more,
});

const SOURCES = [
  p5("hourly", "on_demand"),
  p5("year", "commitment", { term_months: 12 }),
  p5("three", "commitment", { term_months: 36 }),
  { id: "buy", kind: "owned", accelerator: "b200" },
  { id: "trainium", kind: "cloud", instance: "trn2.48xlarge", region: "us-east-2", purchase: "capacity_block" },
];

function scenarioOf(scale) {
  const h100s = (count) => ({ kind: "capacity", accelerator: "h100", accelerators: count * scale });
  const traffic = { input_len: 2000, output_len: 400, requests_per_second: 20 * scale, growth_per_month: 0.05 };
  const parts = [
    { id: "run", kind: "training", model: "llama3-70b", tokens: 2e11 * scale, start_month: 3, end_month: 6 },
    { id: "research", ...h100s(64), demand_shape: "office_hours" },
    { id: "batch", ...h100s(32), utilization: 0.5, can_wait: true },
    { id: "serving", kind: "inference", model: "llama3-70b", precision: "fp8", ...traffic },
  ];
  return {
    version: 1,
    workload: { kind: "portfolio", months: 36, parts },
    options: [{ id: "plan", kind: "plan", sources: SOURCES }],
  };
}

export async function* plans() {
  const engine = await createEngine({ wasm: readWasm(), catalog: shippedCatalog() });
  const timeOf = (scenario) => {
    const evaluate = () => answered(engine.evaluate(scenario, { inputs: true }));
    if (!evaluate().decision.winner) throw new Error("The benchmark's plan has no answer");
    return medianTime(() => engine, evaluate);
  };
  const value = await timeOf(scenarioOf(1));
  yield { what: "A plan of 36 months, 4 parts and 5 sources", unit: "ms", target: 200, value };
  yield {
    what: "Its time at ten times the nodes",
    unit: "x",
    target: 3,
    value: (await timeOf(scenarioOf(10))) / value,
  };
}

import type { Engine, ScenarioInput } from "flopcost";

export const evaluate = (engine: Engine, scenario: ScenarioInput) => engine.evaluate(scenario);

export const workloads: ScenarioInput["workload"][] = [
  { kind: "training", model: "llama3-70b", tokens: 1e12, precision: "fp8" },
  // @ts-expect-error A number is wanted.
  { kind: "run", hours: "10" },
  // @ts-expect-error A run has no tokens.
  { kind: "run", tokens: 1e12 },
];

export const options: ScenarioInput["options"] = [
  { id: "mix", kind: "hybrid", base: { kind: "owned", pue: 1.2 }, burst: { kind: "cloud", purchase: "spot" } },
  // @ts-expect-error There is no such purchase.
  { id: "a", kind: "cloud", purchase: "reserved" },
  // @ts-expect-error An option needs an id.
  { kind: "api" },
];

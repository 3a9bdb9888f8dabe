/** Ready-made questions. The first of each workload is what its tab opens on. */
import type { Option, OptionSpec, Scenario, WorkloadKind } from "../../wasm/types.ts";

export interface Example {
  id: string;
  /** Its line in the list of examples. */
  name: string;
  scenario: Scenario;
}

function rented(instance: string, region: string, purchase: string, more: object = {}): OptionSpec {
  return { kind: "cloud", instance, region, purchase, ...more };
}

const p5 = (purchase: string, more?: object) => rented("p5.48xlarge", "us-east-1", purchase, more);
const p4de = (purchase: string, more?: object) => rented("p4de.24xlarge", "us-east-1", purchase, more);
const trn2 = rented("trn2.48xlarge", "us-east-2", "capacity_block");
const ownedH100: OptionSpec = { kind: "owned", accelerator: "h100" };

function example(id: string, name: string, workload: Scenario["workload"], specs: Record<string, OptionSpec>): Example {
  const options = Object.entries(specs).map(([key, spec]): Option => ({ id: key, ...spec }));
  return { id, name, scenario: { version: 1, workload, options } };
}

const pretraining = { kind: "training", model: "llama3-70b", tokens: 1e12, deadline_days: 60 } as const;
const sixtyFourH100s = {
  kind: "capacity",
  accelerator: "h100",
  accelerators: 64,
  utilization: 0.55,
  months: 36,
} as const;

const waysToHoldH100s = (owned: OptionSpec) => ({
  rent: p5("on_demand"),
  commit: p5("commitment", { term_months: 36 }),
  own: owned,
  mix: { kind: "hybrid", base: owned, burst: p5("on_demand") } as OptionSpec,
});

export const EXAMPLES: Example[] = [
  example("pretrain", "70B on 1T tokens in 60 days: Trainium2, H100 or buy?", pretraining, {
    trn2,
    p5: p5("capacity_block"),
    own: ownedH100,
  }),
  example(
    "finetune",
    "Fine-tune 8B, already ported, on trn1n or p5: does the cheaper hour win?",
    { kind: "training", model: "llama3-8b", method: "finetune", tokens: 5e9, deadline_days: 7 },
    {
      trn1n: rented("trn1n.32xlarge", "us-east-1", "on_demand", { ported: true }),
      p5: p5("on_demand"),
    },
  ),
  example("trainium3", "Trainium3 against TPU and B200: what price would tie?", pretraining, {
    trn3: rented("Trn3 Gen1 UltraServer", "any", "capacity_block"),
    tpu: rented("tpu7x-standard-4t", "us-central1", "capacity_block"),
    b200: rented("p6-b200.48xlarge", "us-east-1", "capacity_block"),
  }),
  example(
    "h100s",
    "64 H100s, 55% busy for three years: buy, commit, rent or mix?",
    sixtyFourH100s,
    waysToHoldH100s(ownedH100),
  ),
  example(
    "lead-time",
    "64 H100s with eight months' lead time: buy, commit or mix?",
    sixtyFourH100s,
    waysToHoldH100s({ ...ownedH100, lead_months: 8 }),
  ),
  example(
    "a100s",
    "24 A100 nodes for a year: on demand, reserved or bought?",
    { kind: "capacity", accelerator: "a100-80", accelerators: 192, utilization: 0.7, months: 12 },
    {
      rent: p4de("on_demand"),
      commit: p4de("commitment", { term_months: 12 }),
      own: { kind: "owned", accelerator: "a100-80" },
    },
  ),
  example(
    "chat",
    "Serve 70B chat for a year: Trainium2, H100, your own or an API?",
    {
      kind: "inference",
      model: "llama3-70b",
      input_len: 2000,
      output_len: 400,
      requests_per_second: 20,
      ttft_ms: 2000,
      tpot_ms: 50,
      months: 12,
    },
    { trn2, p5: p5("commitment", { term_months: 12 }), own: ownedH100, api: { kind: "api" } },
  ),
  example(
    "long-context",
    "Serve 70B at a million tokens of context: how many chips?",
    {
      kind: "inference",
      model: "llama3-70b",
      input_len: 1e6,
      output_len: 1000,
      requests_per_second: 0.01,
      tpot_ms: 100,
      months: 12,
    },
    {
      trn2,
      p5: p5("commitment", { term_months: 12 }),
      b200: rented("p6-b200.48xlarge", "us-east-1", "commitment", { term_months: 12 }),
    },
  ),
  example(
    "cluster",
    "16 p5 nodes for 48 hours: is spot worth two interruptions a day?",
    { kind: "run", hours: 48 },
    {
      rent: p5("on_demand", { nodes: 16 }),
      block: p5("capacity_block", { nodes: 16 }),
      spot: p5("spot", { nodes: 16, hours_between_interruptions: 12 }),
    },
  ),
];

export const examplesFor = (kind: WorkloadKind) => EXAMPLES.filter(({ scenario }) => scenario.workload.kind === kind);

export const OPENING_EXAMPLES: Record<WorkloadKind, Scenario> = {
  training: examplesFor("training")[0].scenario,
  capacity: examplesFor("capacity")[0].scenario,
  inference: examplesFor("inference")[0].scenario,
  run: examplesFor("run")[0].scenario,
};

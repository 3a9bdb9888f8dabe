/**
 * Ready-made questions. The first of each workload is what its tab opens on. Each names only the options that it asks
 * about: the rest of the market is added when the page is built.
 */
import type { Option, OptionSpec, Scenario } from "../../wasm/types.ts";
import { FAMOUS_RUNS, type Published } from "./famous-runs.ts";
import { TRAFFIC_SHAPES } from "./traffic-shapes.ts";

export interface Example {
  id: string;
  /** Its line in the list of examples. */
  name: string;
  scenario: Scenario;
  published?: Published;
}

function rented(instance: string, region: string, purchase: string, more: object = {}): OptionSpec {
  return { kind: "cloud", instance, region, purchase, ...more };
}

const p5 = (purchase: string, more?: object) => rented("p5.48xlarge", "us-east-1", purchase, more);
const trn2 = rented("trn2.48xlarge", "us-east-2", "capacity_block");
const lateB200: OptionSpec = { kind: "owned", accelerator: "b200", lead_months: 6 };

function question(id: string, name: string, workload: Scenario["workload"], own: Record<string, OptionSpec> = {}) {
  const options = Object.entries(own).map(([key, spec]): Option => ({ id: key, ...spec }));
  return { id, name, scenario: { version: 1, workload, options } } satisfies Example;
}

const limited = (constraints: Scenario["constraints"], asked: Example): Example => ({
  ...asked,
  scenario: { ...asked.scenario, constraints },
});

const owing = (owed: { provider: string; usd: number; months: number }, asked: Example): Example => ({
  ...asked,
  scenario: { ...asked.scenario, finance: { spend_commitments: [owed] } },
});

const chat = {
  kind: "inference",
  model: "llama3-70b",
  precision: "fp8",
  input_len: 2000,
  output_len: 400,
  requests_per_second: 20,
  ttft_ms: 2000,
  tpot_ms: 50,
} as const;

const training = (model: string, tokens: number, days: number, more: object = {}) =>
  ({ kind: "training", model, tokens, finish_by_days: days, confidence: 0.8, ...more }) as const;

/** For a year, as the model was published. */
function serving(model: string, shape: object, requests_per_second: number): Scenario["workload"] {
  const traffic = Object.fromEntries(Object.entries(shape).filter(([, value]) => value !== undefined));
  return { kind: "inference", model, precision: "native", ...traffic, requests_per_second, months: 12 };
}

export const QUESTIONS: Example[] = [
  question("pretrain", "Train 70B in three months: Trainium, H100 or another?", training("llama3-70b", 1e12, 90), {
    trn2,
    p5: p5("capacity_block"),
  }),
  question(
    "finetune",
    "Fine-tune 32B: is a port to Trainium worth it?",
    training("qwen3-32b", 5e9, 90, { method: "finetune" }),
  ),
  question(
    "budget",
    "We have a fixed budget: how soon can we train 8B?",
    training("qwen3-8b", 5e11, 90, { budget_usd: 250_000 }),
  ),
  limited(
    { providers: "AWS" },
    question("trainium3", "Staying on AWS: at what price would Trainium3 win?", training("llama3-70b", 1e12, 90), {
      trn3: rented("Trn3 Gen1 UltraServer", "any", "capacity_block"),
    }),
  ),
  question("diffusion", "Train an image model by diffusion: what do a billion images cost?", {
    kind: "training",
    model: "dit-xl-2",
    images: 1e9,
    resolution: 512,
    finish_by_days: 90,
    confidence: 0.8,
  }),
  ...FAMOUS_RUNS,
  question(
    "h100s",
    "64 H100s for one-server jobs: buy, commit or rent?",
    { kind: "capacity", accelerator: "h100", accelerators: 64, utilization: 0.55, months: 36, needs_fabric: false },
    {
      rent: p5("on_demand"),
      commit: p5("commitment", { term_months: 36 }),
      own: { kind: "owned", accelerator: "h100" },
      plan: { kind: "plan" },
    },
  ),
  owing(
    { provider: "AWS", usd: 1.5e6, months: 12 },
    question(
      "plan",
      "A run, research and growing serving, with $1.5M owed to AWS: what do we sign?",
      {
        kind: "portfolio",
        months: 24,
        parts: [
          { id: "pre-training", kind: "training", model: "llama3-70b", tokens: 5e11, start_month: 3, end_month: 6 },
          { id: "research", kind: "capacity", accelerator: "h100", accelerators: 64, demand_shape: "office_hours" },
          { id: "serving", ...chat, growth_per_month: 0.08 },
        ],
      },
      { plan: { kind: "plan" }, rent: p5("on_demand"), commit: p5("commitment", { term_months: 12 }), trn2 },
    ),
  ),
  question(
    "lead-time",
    "48 B200s, 128 at peaks, six months' delivery: buy or mix?",
    {
      kind: "capacity",
      accelerator: "b200",
      months: 36,
      demand: [
        { accelerators: 128, share: 0.1 },
        { accelerators: 48, share: 0.9 },
      ],
    },
    {
      own: lateB200,
      mix: { kind: "hybrid", base: lateB200, burst: rented("p6-b200.48xlarge", "us-east-1", "on_demand") },
    },
  ),
  question(
    "chat",
    "Serve GLM-5.3 chat for a year: our own chips or an API?",
    serving("glm-5.3", TRAFFIC_SHAPES.Chat, 10),
    {
      p5: p5("commitment", { term_months: 12 }),
    },
  ),
  question(
    "agent",
    "An agent with long, cached prompts: Trainium2, H200, B200 or an API?",
    serving("minimax-m2.7", TRAFFIC_SHAPES.Agent, 10),
    {
      trn2,
      h200: rented("p5en.48xlarge", "us-east-1", "commitment", { term_months: 12 }),
      b200: rented("p6-b200.48xlarge", "us-east-1", "commitment", { term_months: 12 }),
    },
  ),
  limited(
    { region: "eu" },
    question("agents", "Coding agents whose data stays in the EU: buy or rent?", {
      kind: "inference",
      model: "qwen3-235b-a22b",
      precision: "fp8",
      input_len: 30_000,
      output_len: 1000,
      requests_per_second: 5,
      ttft_ms: 5000,
      tpot_ms: 40,
      months: 12,
    }),
  ),
  question(
    "cluster",
    "128 H100s for two days: is spot worth the interruptions?",
    { kind: "run", hours: 48 },
    {
      rent: p5("on_demand", { nodes: 16 }),
      block: p5("capacity_block", { nodes: 16 }),
      spot: p5("spot", { nodes: 16, hours_between_interruptions: 12 }),
    },
  ),
];

/** Runs that everyone knows, as examples. Each has one option with the fleet that the run had. */
import type { Example } from "./questions.ts";

export interface Published {
  /** The id of the option that repeats the run. */
  option: string;
  by: string;
  accelerator_hours: number;
  /** What a reader must know to compare the two figures. */
  caveat: string;
}

const h100s = {
  id: "as-run",
  label: "AWS's like-for-like H100s",
  kind: "cloud",
  instance: "p5.48xlarge",
  region: "us-east-1",
  purchase: "on_demand",
} as const;
const timing = { finish_by_days: 150, confidence: 0.8 };

// The hours are those of pricing/runs/whole.json, which has their sources.
export const FAMOUS_RUNS: Example[] = [
  {
    id: "llama-405b",
    name: "Llama 3.1 405B: what would it cost to repeat on AWS?",
    published: {
      option: h100s.id,
      by: "Meta",
      accelerator_hours: 30_840_000,
      caveat: "Meta's figure includes the long-context stages.",
    },
    scenario: {
      version: 1,
      constraints: { providers: "AWS" },
      workload: {
        kind: "training",
        model: "llama3-405b",
        tokens: 15e12,
        seq_len: 8192,
        global_batch_seqs: 2048,
        ...timing,
      },
      options: [{ ...h100s, nodes: 2048 }],
    },
  },
  {
    id: "deepseek-v3",
    name: "DeepSeek-V3: what would it cost to repeat on AWS?",
    published: {
      option: h100s.id,
      by: "DeepSeek",
      accelerator_hours: 2_664_000,
      caveat:
        "It ran on H800s with its own kernels, so vendor tuning is assumed. Its famous cost took a far lower rent.",
    },
    scenario: {
      version: 1,
      constraints: { providers: "AWS" },
      workload: {
        kind: "training",
        model: "deepseek-v3",
        tokens: 14.8e12,
        seq_len: 4096,
        global_batch_seqs: 15_360,
        precision: "fp8",
        stack: "vendor",
        ...timing,
      },
      options: [{ ...h100s, nodes: 256 }],
    },
  },
];

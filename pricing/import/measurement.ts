// Benchmark results and training logs, as a measured speed.

import { numberFrom } from "./answers.ts";
import { median } from "./demand.ts";
import { at, listAt, numberAt, textAt } from "./json.ts";
import { figure, question, Refusal } from "./refusal.ts";
import type { ImportedMeasurement, ImportOptions, Question } from "./types.ts";

/** A step this many times slower than the usual one was compiling, saving or evaluating. */
const SLOW_STEP_TIMES = 2;

type Speeds = Omit<ImportedMeasurement, "kind" | "notes">;
/** Looks up one of a result's figures, whether they are in JSON or in printed text. */
type Figures = (key: string) => number | undefined;

const ratio = (a?: number, b?: number) => (a && b ? a / b : undefined);

function finish(found: Speeds, options: ImportOptions, notes: string[] = []): ImportedMeasurement {
  const adjustments = [...(found.adjustments ?? [])];
  const answer = (asked: Question) => {
    adjustments.push(asked);
    return numberFrom(options[asked.option], asked);
  };
  const speeds = { ...found };
  if (found.steps_per_second && !found.tokens_per_s) {
    const tokens = answer(question("tokensPerStep", "How many tokens are in one step, over all the accelerators?"));
    speeds.tokens_per_s = tokens && tokens * found.steps_per_second;
  }
  const tokens = speeds.output_tokens_per_s ?? speeds.tokens_per_s;
  const speed = tokens ?? speeds.steps_per_second ?? 0;
  if (!(speed > 0 && speed < Infinity)) throw new Refusal(`This ${found.format} holds no speed above zero.`);
  const accelerators = answer(question("accelerators", "How many accelerators did it run on?"));
  const all = { ...speeds, accelerators, tokens_per_s_per_accelerator: ratio(tokens, accelerators) };
  const stated = Object.fromEntries(Object.entries(all).filter(([, value]) => value)) as Speeds;
  return { kind: "measurement", ...stated, adjustments, notes };
}

const UNSATURATED = "The requests came no faster than they were served, so the server may be able to do more.";

function vllm(figures: Figures, model: string, options: ImportOptions): ImportedMeasurement {
  const done = figures("completed");
  const isPaced = (figures("request_throughput") ?? 0) > 0.9 * (figures("request_rate") ?? Infinity);
  const failed = (figures("num_prompts") ?? 0) - (done ?? Infinity);
  const speeds: Speeds = {
    ...{ format: "vLLM benchmark", work: "inference", model, output_tokens_per_s: figures("output_throughput") },
    input_len: ratio(figures("total_input_tokens"), done),
    output_len: ratio(figures("total_output_tokens"), done),
    ...{ ttft_ms: figures("mean_ttft_ms"), tpot_ms: figures("mean_tpot_ms") },
  };
  return finish(
    speeds,
    options,
    [isPaced ? UNSATURATED : [], failed > 0 ? `${figure(failed)} requests failed.` : []].flat(),
  );
}

/** Of a file's several runs, the one that `series` names, or else the fastest. */
function oneRun(runs: ImportedMeasurement[], options: ImportOptions): ImportedMeasurement {
  if (runs.length === 1) return runs[0];
  const speed = (run: ImportedMeasurement) => run.output_tokens_per_s ?? 0;
  const label = (run: ImportedMeasurement, place: number) =>
    `Run ${place + 1}: ${figure(Number(speed(run).toPrecision(4)))} tokens/s${run.tpot_ms ? `, ${run.tpot_ms.toFixed(0)} ms a token` : ""}`;
  const asked = question(
    "series",
    "Which run meets your latency targets?",
    Object.fromEntries(runs.map((run, place) => [place + 1, label(run, place)])),
  );
  const run = options.series
    ? runs[Number(options.series) - 1]
    : runs.reduce((best, next) => (speed(next) > speed(best) ? next : best));
  if (!run) throw new Refusal(`The runs are numbered from 1 to ${runs.length}.`, "series", asked);
  const note = `Of ${runs.length} runs, ${options.series ? `run ${options.series}` : "the fastest"} is read.`;
  return { ...run, adjustments: [asked, ...(run.adjustments ?? [])], notes: [...run.notes, note] };
}

function guidellm(run: unknown, model: string, options: ImportOptions): ImportedMeasurement {
  const mean = (key: string) => finite(run, "metrics", key, "successful", "mean");
  const speeds: Speeds = {
    ...{ format: "GuideLLM report", work: "inference", model, output_tokens_per_s: mean("output_tokens_per_second") },
    ...{ input_len: mean("prompt_token_count"), output_len: mean("output_token_count") },
    ...{ ttft_ms: mean("time_to_first_token_ms"), tpot_ms: mean("inter_token_latency_ms") },
  };
  return finish(speeds, options);
}

function trainer(figures: Figures, options: ImportOptions): ImportedMeasurement {
  const [seconds, rounded] = [figures("train_runtime"), figures("train_steps_per_second")];
  if (!seconds) throw new Refusal("This Trainer state has no train_runtime, which is written when the run ends.");
  const exact = ratio(figures("step"), seconds);
  // Trainer rounds its own figure to three decimals, and works it out from the steps that were planned.
  const steps_per_second = exact ?? rounded;
  const tokens_per_s = ratio(figures("num_input_tokens_seen") || figures("num_tokens"), seconds);
  const note =
    "If this run was resumed from a checkpoint, the speed is too high: Trainer counts the earlier steps but not their time.";
  return finish({ format: "Trainer log", work: "training", steps_per_second, tokens_per_s }, options, [note]);
}

function finite(json: unknown, ...path: string[]): number | undefined {
  const value = at(json, ...path);
  return typeof value === "number" || /^\d+\.?\d*$/.test(String(value)) ? numberAt(json, ...path) : undefined;
}

export function measurementInJson(json: unknown, options: ImportOptions): ImportedMeasurement | undefined {
  const served = (Array.isArray(json) ? json : [json]).filter((run) => finite(run, "output_throughput"));
  if (served.length > 0) {
    return oneRun(
      served.slice(0, 100).map((run) => vllm((key) => finite(run, key), textAt(run, "model_id"), options)),
      options,
    );
  }
  const runs = listAt(json, "benchmarks").filter((run) =>
    finite(run, "metrics", "output_tokens_per_second", "successful", "mean"),
  );
  const model = textAt(json, "config", "spec", "backend", "model");
  if (runs.length > 0)
    return oneRun(
      runs.slice(0, 100).map((run) => guidellm(run, model, options)),
      options,
    );
  if (!at(json, "log_history") && !at(json, "train_runtime")) return undefined;
  const last = listAt(json, "log_history").findLast((entry) => at(entry, "train_runtime"));
  return trainer((key) => finite(last, key) ?? finite(json, key), options);
}

/** What vLLM prints for each key of its JSON. */
const PRINTED: Record<string, string> = {
  completed: "Successful requests",
  request_rate: "(?:Request rate configured|Traffic request rate)",
  request_throughput: "Request throughput",
  output_throughput: "Output token throughput",
  total_input_tokens: "Total input tokens",
  total_output_tokens: "Total generated tokens",
  mean_ttft_ms: "Mean TTFT",
  mean_tpot_ms: "Mean TPOT",
};

/** The number after a name and any unit, as in "global batch size:  2048" or "'train_runtime': 3465.4". */
function printed(text: string, name: string): number | undefined {
  const found = new RegExp(
    String.raw`(?<![\w-])${name}(?: \([^)]*\))?['"]? *(?:[:=]|\.{3,}) *'?(\d+\.?\d*(?:e[+-]?\d+)?)(?![\d:,]\d)`,
    "i",
  ).exec(text);
  return found ? Number(found[1]) : undefined;
}

function megatron(text: string, options: ImportOptions): ImportedMeasurement {
  const steps = text.split("\n").flatMap((line) => {
    const [, unit, time] = /elapsed time per iteration \((m?s)\): *([\d.]+)/.exec(line) ?? [];
    return +time > 0 ? { line, seconds: +time / (unit === "ms" ? 1000 : 1) } : [];
  });
  // The batch may grow as training starts, so only the steps at its last size count.
  const batchOf = (line = "") => /global batch size: *(\d+)/.exec(line)?.[1];
  const batch = batchOf(steps.at(-1)?.line);
  const full = steps.filter(({ line }) => batchOf(line) === batch);
  const typical = median(full.map(({ seconds }) => seconds));
  const steady = full.filter(({ seconds }) => seconds <= SLOW_STEP_TIMES * typical);
  const seconds = steady.reduce((sum, step) => sum + step.seconds, 0) / steady.length;
  const last = steps.at(-1)?.line ?? "";
  const length =
    printed(last, "(?:actual )?seqlen") ??
    ratio(printed(last, "consumed tokens"), printed(last, "consumed samples")) ??
    printed(text, "seq_length");
  const speeds = { steps_per_second: 1 / seconds, tokens_per_s: length && (Number(batch) * length) / seconds };
  const notes = [
    `The mean of ${figure(steady.length)} of the ${figure(steps.length)} logged steps: ${figure(Number(seconds.toPrecision(4)))} seconds each.`,
  ];
  const chips = /world[_ ]size[ .:=]+(\d+)/.exec(text)?.[1];
  return finish(
    { format: "Megatron log", work: "training", ...speeds },
    { ...options, accelerators: options.accelerators ?? chips },
    notes,
  );
}

export function measurementInText(text: string, options: ImportOptions): ImportedMeasurement | undefined {
  if (text.includes("elapsed time per iteration (")) return megatron(text, options);
  if (text.includes("Output token throughput (tok/s):")) {
    const runs = text.split(/Serving Benchmark Result/).filter((run) => printed(run, PRINTED.output_throughput));
    const read = runs.slice(0, 100).map((run) => vllm((key) => printed(run, PRINTED[key] ?? key), "", options));
    if (read.length > 0) return oneRun(read, options);
  }
  const end = text.lastIndexOf("'train_runtime':");
  if (end < 0) return undefined;
  const line = text.slice(text.lastIndexOf("{", end), text.indexOf("}", end));
  return trainer((key) => printed(line, key), options);
}

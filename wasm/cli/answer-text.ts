import type { Field, Layout, ModelFacts, Sensitivity, Simulation, Sweep, ThroughputAnswer } from "../types.ts";
import { crossingSentence, type Moved } from "../wording/break-even.ts";
import { isDollar } from "../wording/currency.ts";
import { rate } from "../wording/format.ts";
import type { FieldAt } from "./facts.ts";
import { blocks, money, number, percent, table, tableOf } from "./format.ts";

/** A value is bare, as the scenario has it, unless that would set dollars beside another currency. */
const inputValue = (field: Field | undefined, value: number) =>
  field?.dimension === "money" && !isDollar() ? rate(value) : number(value);

export function sweepText(sweep: Sweep, input: string, moved: Moved): string {
  const header = [input, ...sweep.options.map((option) => option.id), "Best"];
  const rows = sweep.values.map((value, step) => [
    inputValue(moved.field, value),
    ...sweep.options.map((option) => money(option.present_usd[step])),
    sweep.winner[step] ?? "-",
  ]);
  return blocks(
    table([header, ...rows]),
    sweep.crossings.map((crossing) => crossingSentence(crossing, moved)),
    "Costs are present values.",
  );
}

const GRADES = { clear: "A clear answer", probable: "Probable", toss_up: "A toss-up" };

export function simulationText({ draws, winner, grade, options }: Simulation): string {
  const chance = percent(options.find((option) => option.id === winner)?.chance_wins);
  return blocks(
    winner != null && grade && `${GRADES[grade]}: ${winner} wins ${chance} of ${number(draws)} draws.`,
    tableOf(options, {
      Id: (option) => option.id,
      P10: (option) => money(option.p10_usd),
      P50: (option) => money(option.p50_usd),
      P90: (option) => money(option.p90_usd),
      Wins: (option) => percent(option.chance_wins),
      "Done on day, P50": (option) => number(option.p50_finish_day),
      "Done on day, P90": (option) => number(option.p90_finish_day),
      Late: (option) => percent(option.chance_late),
      "Over budget": (option) => percent(option.chance_over_budget),
    }),
  );
}

export function sensitivityText({ between, gap_usd, inputs }: Sensitivity, fieldAt: FieldAt): string {
  if (!between) return "There are not two priced options to compare.";
  return blocks(
    `The gap is ${between[1]}'s present cost less ${between[0]}'s: now ${money(gap_usd)}.`,
    tableOf(inputs, {
      Input: (input) => input.path,
      Now: (input) => inputValue(fieldAt(input.path), input.value),
      Low: (input) => inputValue(fieldAt(input.path), input.low),
      High: (input) => inputValue(fieldAt(input.path), input.high),
      "Gap at low": (input) => money(input.gap_at_low_usd),
      "Gap at high": (input) => money(input.gap_at_high_usd),
    }),
  );
}

export function modelText(facts: ModelFacts & { notes?: string[] }): string {
  return blocks(
    table([
      ["Parameters", number(facts.parameters)],
      ["Active for each token", number(facts.active_parameters)],
      ["KV cache, bytes a token at 16 bits", number(facts.kv_bytes_per_token)],
      ...Object.entries({
        "Weights as published": facts.weight_bytes,
        "One sequence keeps": facts.cache_bytes,
      }).flatMap(([name, bytes]) => (bytes === undefined ? [] : [[`${name}, GB`, number(bytes / 1e9)]])),
    ]),
    facts.warnings,
    facts.notes,
  );
}

function layoutText(layout: Layout): string {
  const splits = (["data", "tensor", "pipeline", "context", "expert"] as const).filter((key) => layout[key] > 1);
  return [...splits, "sharding" as const, "recompute" as const].map((key) => `${key} ${layout[key]}`).join(", ");
}

function throughputLine(answer: ThroughputAnswer): string {
  if (answer.status === "infeasible") return `infeasible: ${answer.reason}`;
  const range = `(${number(answer.low)} to ${number(answer.high)})`;
  if ("output_tokens_per_s" in answer) {
    const latency = `first token ${number(answer.ttft_ms)} ms, then ${number(answer.tpot_ms)} ms a token`;
    return `${number(answer.output_tokens_per_s)} output tokens/s in all ${range}; ${latency}`;
  }
  return [
    `${number(answer.tokens_per_s_per_accelerator)} tokens/s per chip ${range}`,
    `${number(answer.sustained_tokens_per_s_per_accelerator)} over a whole run`,
    ...(answer.layout ? [layoutText(answer.layout)] : []),
  ].join("; ");
}

export const throughputText = (answers: ThroughputAnswer[]) =>
  answers.map((answer, index) => `${index + 1}. ${throughputLine(answer)}`).join("\n");

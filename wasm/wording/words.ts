/** The engine's layouts and findings in plain words. */
import type { Layout, Line, Porting, Replica, SpotTerms } from "../types.ts";
import { count, list, number, percent, percentInFull, plural, rate, unitAfter, usd } from "./format.ts";

const SHARDING: Record<Layout["sharding"], string> = {
  none: "Each copy keeps its own weights and optimiser state.",
  optimizer: "The copies share out the optimiser state to save memory.",
  full: "The copies share out the weights, gradients and optimiser state to save memory.",
};

const RECOMPUTE: Record<Layout["recompute"], string> = {
  none: "No activations are recomputed.",
  selective: "Some activations are recomputed rather than stored.",
  full: "All activations are recomputed rather than stored.",
};

type Degrees = Pick<Layout, "tensor" | "pipeline" | "expert"> & { context?: number };

function splits({ tensor, pipeline, expert, context = 1 }: Degrees): string {
  return list(
    [
      tensor > 1 && `each layer is split across ${count(tensor)} chips (tensor parallel)`,
      pipeline > 1 && `the layers form ${count(pipeline)} stages (pipeline parallel)`,
      context > 1 && `each sequence is split across ${count(context)} chips (context parallel)`,
      expert > 1 && `the experts are spread over ${count(expert)} chips (expert parallel)`,
    ].filter((clause) => clause !== false),
  );
}

export function layoutWords(layout: Layout): string {
  const within = splits(layout);
  const several = layout.data > 1;
  return [
    several
      ? `${count(layout.data)} copies of the model train side by side on different data (data parallel).`
      : "One copy of the model trains.",
    within && `Within ${several ? "a copy" : "it"}, ${within}.`,
    several && SHARDING[layout.sharding],
    `A pass takes ${plural(layout.micro_batch, "sequence")} at a time.`,
    RECOMPUTE[layout.recompute],
  ]
    .filter(Boolean)
    .join(" ");
}

export const milliseconds = (ms: number) => (ms >= 10_000 ? `${number(ms / 1000)} s` : `${number(ms)} ms`);

export const poolWords = ({ prefill, decode }: Replica) =>
  prefill && decode ? `${plural(prefill.chips, "chip")} and ${count(decode.chips)}, apart` : "together";

function workerWords(workers: NonNullable<Replica["prefill"]>, task: string): string {
  const within = splits(workers);
  const team = workers.workers > 1 ? `, as ${count(workers.workers)} workers` : "";
  return `${plural(workers.chips, "chip")} only ${workers.chips > 1 ? task : task.replace(" ", "s ")}${team}${within && `: ${within}`}.`;
}

function layoutOfReplica(replica: Replica): string {
  const { prefill, decode } = replica;
  if (prefill && decode)
    return `${workerWords(prefill, "read prompts (prefill)")} ${workerWords(decode, "write replies (decode)")}`;
  const within = splits(replica);
  return within && `Within a replica, ${within}.`;
}

export function replicaWords(replica: Replica, replicas = 1): string {
  const fleet =
    replicas === 1
      ? "one replica (a whole copy of the model) runs"
      : `${count(replicas)} replicas (whole copies of the model) each run`;
  return [
    `At the peak, ${fleet} on ${plural(replica.chips, "chip")}, answering up to ${plural(replica.batch, "request")} at once.`,
    layoutOfReplica(replica),
    `The first token comes after ${milliseconds(replica.ttft_ms)}, and then one every ${milliseconds(replica.tpot_ms)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const SPOT_CAUTION = "A spot price is no promise of capacity.";

export const discountNeeded = ({ discount_needed }: SpotTerms) => percent(Math.ceil(discount_needed * 100) / 100);

export function spotWords(spot: SpotTerms): string {
  const { discount_needed: needed, discount } = spot;
  const need = `The price must be at least ${discountNeeded(spot)} below on demand to cover the work lost to interruptions.`;
  const offer =
    discount === null
      ? "There is no on-demand price to compare it with."
      : `It is ${percent(Math.abs(discount))} ${discount < 0 ? "above" : "below"}, so it ${discount > needed ? "is" : "is not"} worth it.`;
  return `${need} ${offer} ${SPOT_CAUTION}`;
}

export function portWords({ usd: cost, repaid_after_runs: runs }: Porting, rival?: string, what = "the software") {
  const port = `Porting ${what} costs about ${usd(cost)}`;
  if (!rival) return `${port}.`;
  if (runs === null) return `${port} and is never repaid: a run costs no less than on ${rival}.`;
  return `${port}, repaid after ${plural(Math.max(1, Math.ceil(runs)), "run")} against ${rival}.`;
}

/** A line of a bill as quantity × rate, rounded: "1 node-hour × $55.04", "8% of $2.68M". */
export function lineWords({ quantity, unit, dimension, rate_usd: each }: Line): string {
  if (dimension === "money") return `${percentInFull(Number(each.toPrecision(3)))} of ${usd(quantity)}`;
  if (unit === "million tokens") return `${number(quantity * 1e6)} tokens × ${rate(each)} a million`;
  return `${number(quantity)} ${unitAfter(number(quantity), unit)} × ${rate(each)}`;
}

export const energyWords = (kwh: number) => (kwh >= 1000 ? `${number(kwh / 1000)} MWh` : `${number(kwh)} kWh`);

export const carbonWords = (kg: number) => (kg >= 1000 ? `${number(kg / 1000)} tonnes` : `${number(kg)} kg`);

/** Why an option is not ok, or is conditional, and what would mend it. */
import { partOf } from "../paths.ts";
import type { Field, OptionResult, ReasonCode, ReasonFigures, Remedy } from "../types.ts";
import {
  capitalised,
  duration,
  fieldValue,
  fieldValueInFull,
  inFull,
  months,
  percent,
  percentInFull,
  plural,
  uncapitalised,
  usd,
  usdInFull,
} from "./format.ts";
import { moneyTowards, towards } from "./rounding.ts";

/** The engine gives every figure that a code's sentence reads. */
type Figures = Required<ReasonFigures>;

const up = (value: number) => towards("above", value);
const days = (span: number) => `${inFull(span)} ${span === 1 ? "day" : "days"}`;
/** Less than a day is said in hours, unless the limit beside it is as short. */
const taken = ({ days: span, deadline_days: limit }: Figures) =>
  span < 1 && limit > 1 ? duration(span) : days(up(span));
const fleet = ({ nodes }: Figures) => plural(nodes, "node");
const chip = (option: OptionResult) => option.accelerator_name ?? "This chip";

const noLarger = ({ largest, nodes }: Figures) =>
  !largest ? "" : nodes === 1 ? " These nodes cannot be joined into a cluster." : " No larger fleet can be had.";

const limitOf = ({ finish_by, deadline_days }: Figures) =>
  finish_by ? `it must be done within ${days(deadline_days)}` : `the deadline is ${days(deadline_days)}`;

function againstTheLimit(figures: Figures): string {
  const { confidence, needs_days: needed } = figures;
  const margin = confidence
    ? ` That leaves too little margin to be ${percentInFull(confidence)} sure${needed ? `, which takes ${days(up(needed))}` : ""}.`
    : "";
  return `and ${limitOf(figures)}.${margin}`;
}

/** With a confidence, the wait is not the usual one but the one that must be allowed for. */
function tooLateAStart(figures: Figures, { start_month: start }: OptionResult): string {
  const waits = `${start ? "the wait for its term" : "delivery"}, porting and set-up`;
  const wait = days(up(figures.wait_days));
  return figures.confidence
    ? `To be ${percentInFull(figures.confidence)} sure, allow ${wait} for ${waits} alone, and ${limitOf(figures)}.`
    : `${capitalised(waits)} take ${wait}, and ${limitOf(figures)}.`;
}

const firstToken = (f: Figures) =>
  `The first token takes ${inFull(up(f.best_ttft_ms))} ms at best, and the target is ${inFull(f.ttft_ms)} ms.`;
const eachToken = (f: Figures) =>
  `Each output token takes ${inFull(up(f.best_tpot_ms))} ms at best, and the target is ${inFull(f.tpot_ms)} ms.`;

/** Null where the engine's own sentence names an input, which is no figure. */
const REASONS: Record<ReasonCode, ((figures: Figures, option: OptionResult) => string) | null> = {
  no_price: null,
  missing_input: null,
  wrong_region: (_, { kind, region = "any" }) =>
    `Ruled out: ${kind === "cloud" && region !== "any" ? `${region} is not` : "it is not known to be"} where the data must stay.`,
  contradiction: null,
  no_sources: null,
  unproven_software: null,
  not_ready: null,
  part_has_no_source: null,
  demand_unmet: null,
  orders_past_limits: null,
  stray_order: null,
  horizon_too_long: null,
  over_commitment: (f) =>
    `Its orders commit at least ${usdInFull(up(f.usd))}, and the cap is ${usdInFull(f.most_usd)}.`,
  no_server_price: (_, option) => `${chip(option)} has no server price in the catalogue. Give one.`,
  no_speed: (_, option) => `${chip(option)} has no speed estimate here. Give a measured figure.`,
  unknown_rate: () => "One of its prices is not known. Give each rate that is empty.",
  on_site_only: () => "Ruled out: the data must stay on site.",
  wrong_provider: (_, { provider = "this seller" }) => `Ruled out: ${provider} is not a seller that you will buy from.`,
  no_interruptions: () => "Ruled out: spot nodes can be interrupted.",
  needs_cuda: () => "Ruled out: it does not run CUDA.",
  no_fp8: (_, option) => `${chip(option)} has no FP8 arithmetic.`,
  mixed_nodes: () => "One job cannot span two kinds of node.",
  beyond_peak: (f) =>
    `A speed of ${inFull(up(f.rate))} tokens/s per chip is beyond the chip's peak, which allows ${inFull(towards("below", f.peak))}.`,
  out_of_memory: (f) => `The model does not fit in the memory of ${fleet(f)}.${noLarger(f)}`,
  pinned_layout: (f) => `The layout that you pinned does not fit on ${fleet(f)}.`,
  no_layout: (f) => `The job cannot be divided among as many as ${fleet(f)}.`,
  reference_too_large: () => "The reference model does not fit on it. Give its work per chip.",
  context_too_large: () => "The model and one request's context do not fit in the memory of any replica.",
  no_nodes: () => "It needs a number of nodes.",
  too_few_nodes: (f) => `The peak needs ${plural(f.needed, "node")}, and it has ${inFull(f.nodes)}.`,
  site_power: (f) => `${fleet(f)} would need ${inFull(up(f.kw))} kW, and the site has ${inFull(f.limit_kw)} kW.`,
  below_smallest_fleet: (f) => `The smallest fleet on offer is ${plural(f.smallest, "node")}.`,
  no_fabric: () => "These nodes are rented one at a time, with no fast network between them.",
  above_supply: (f) => `It needs ${fleet(f)}, and at most ${inFull(f.most)} can be had.`,
  beyond_reckoning: () => "It is beyond all reckoning. Check the size of the work and the rate of interruptions.",
  never_ends: (f) => `On ${fleet(f)} the job would take more than a century.${noLarger(f)}`,
  misses_deadline: (f) =>
    `On ${fleet(f)} it takes ${taken(f)}${f.wait_days ? ` after a wait of ${days(up(f.wait_days))}` : ""}, ${againstTheLimit(f)}${noLarger(f)}`,
  starts_too_late: tooLateAStart,
  booking_too_short: (f) => `The job takes ${days(up(f.days))}, and the block is booked for ${days(f.booked_days)}.`,
  over_budget: (f) =>
    `On ${fleet(f)} it ${f.usd > f.total_usd ? "commits" : "costs"} ${usdInFull(moneyTowards("above", f.usd))}, and the budget is ${usdInFull(f.budget_usd)}.${noLarger(f)}`,
  arrives_too_late: (f) => `The hardware takes ${plural(f.lead_months, "month")} to arrive, which is the whole period.`,
  first_token_too_slow: firstToken,
  tokens_too_slow: eachToken,
  latency: (f) => `It cannot meet both latency targets. ${firstToken(f)} ${eachToken(f)}`,
  needs_other_work: (f) =>
    `This is the job's share if other work keeps the fleet ${percent(f.utilization)} busy for ${months(f.months)}. It commits ${usd(f.committed_usd)} in all.`,
  spot_floor: () => "This spot price is the provider's floor, which is no sign that any capacity is on offer.",
};

/** Empty for an option that is ok and unconditional. */
export function reasonSentence(option: OptionResult): string {
  const word = option.reason_code && REASONS[option.reason_code];
  return word ? word((option.reason_figures ?? {}) as Figures, option) : (option.reason ?? "");
}

/** For a button: "Set deadline to 64 days". `field` is that of the remedy's input. */
export function remedyLabel({ input, value }: Remedy, field: Field | undefined): string {
  const label = field?.label ?? input;
  const part = input.startsWith("options.") && partOf(input) ? ` in the ${partOf(input)}` : "";
  if (value === null) return `Clear “${label}”${part}`;
  if (typeof value === "boolean") return `Turn ${value ? "on" : "off"} “${label}”${part}`;
  if (typeof value === "string") return `Set ${uncapitalised(label)}${part} to ${fieldValue(field, value)}`;
  const figure = fieldValueInFull(field, value);
  return field?.key === "nodes" ? `Use ${figure}${part}` : `Set ${uncapitalised(label)}${part} to ${figure}`;
}

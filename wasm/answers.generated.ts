// Written by `./dev docs` from core/api/answers.schema.json. Edit that, not this file.
import type { Architecture, OptionSpec } from "./scenario-types.ts";

export type WorkloadKind = "run" | "training" | "capacity" | "inference";

export type OptionKind = "cloud" | "owned" | "hybrid" | "api" | "plan";

export type Purchase = "on_demand" | "spot" | "commitment" | "capacity_block";

export type Status = "ok" | "incomplete" | "infeasible";

/** Where a value came from. `pinned` is a link's copy of a figure that the catalogue has since changed. */
export type Origin = "listed" | "derived" | "assumed" | "yours" | "pinned";

export type Scalar = number | string | boolean;

export type Category =
  "compute" | "hardware" | "facility" | "storage" | "network" | "people" | "services" | "other" | "relief";

/** What a figure measures. A price of any kind is money. */
export type Dimension = "money" | "time" | "power" | "energy" | "data" | "number";

export type Fault = {
  path: string;
  message: string;
};

export type Faults = {
  errors: Fault[];
};

export type Sourced = {
  origin: Origin;
  source?: string;
  as_of?: string;
  note?: string;
};

export type Field = {
  /** The path is `workload.KEY`, `workload.model.KEY`, `options.ID.KEY`, `finance.KEY` or `constraints.KEY`. */
  scope: "workload" | "model" | "option" | "finance" | "constraints";
  key: string;
  type: "number" | "whole" | "share" | "flag" | "choice" | "name";
  dimension: Dimension;
  label: string;
  help: string;
  /** Words to follow the number, such as "days" or "USD per node-hour". Empty for shares and ratios. */
  unit: string;
  /** The heading that it goes under in a form. */
  group: string;
  min?: number;
  max?: number;
  /**
   * A slider's span.
   *
   */
  usual?: [number, number];
  choices?: string[];
  /** What an empty field means, where it has no default value: "no limit", "chosen for you". */
  when_empty?: string;
  workloads: (WorkloadKind | "portfolio")[];
  /** For option fields: the purchases, "owned", "hybrid" or "api" that it applies to. */
  options?: string[];
  /** A part of a portfolio does not have it. */
  whole_work_only?: boolean;
  /** Changing it repeats the layout search. */
  moves_layout?: boolean;
};

export type Description = {
  engine_version: string;
  fields: Field[];
  limits: {
    [k: string]: number;
  };
};

/** An input as the engine used it. */
export interface Input extends Sourced {
  /** Null if it has no value. Where the engine chose it (nodes, a throughput), this is its choice, marked derived. */
  value: Scalar | null;
  /** Its plausible range, as used by `sensitivity` and `simulate`. */
  low?: number;
  high?: number;
  /** The other inputs that take the same value when this one is set. */
  linked?: string[];
}

export interface Line extends Sourced {
  /** In a hybrid, prefixed with `base.` or `burst.`. */
  id: string;
  label: string;
  category: Category;
  quantity: number;
  unit: string;
  /** That of the quantity. */
  dimension: Dimension;
  /** Negative for a credit. The source is that of this rate. */
  rate_usd: number;
  amount_usd: number;
  capital: boolean;
}

export type Layout = {
  data: number;
  tensor: number;
  pipeline: number;
  context: number;
  expert: number;
  micro_batch: number;
  sharding: "none" | "optimizer" | "full";
  recompute: "none" | "selective" | "full";
  /** Chunks of layers on each pipeline stage. */
  interleave: number;
  /** How many data-parallel ranks share one copy of what is sharded. */
  shard_group: number;
  idle_chips: number;
  /** To fit, the optimiser runs on the host. */
  offloaded_optimizer?: boolean;
  /** To fit, the optimiser's state is kept in 16 bits. */
  compact_optimizer: boolean;
};

export type PublishedRun = {
  /** Of a fine-tune. */
  method?: string;
  id: string;
  model: string;
  accelerator: string;
  accelerators: number;
  precision: string;
  software: string;
  length: number;
  tokens_per_s_per_accelerator: number;
  source: string;
  flag: string;
};

export type Speed = {
  /** In steady state. For serving, output tokens. */
  tokens_per_s_per_accelerator: number;
  low: number;
  high: number;
  /** The user gave the rate or the MFU. */
  measured: boolean;
  /** A sentence on what the range rests on. */
  evidence: string;
  nearest_runs: PublishedRun[];
};

/** What each chip holds, and its `capacity`. */
export type TrainingMemory = {
  [k: string]: number;
};

/** Compute, recompute, tensor, context, expert, pipeline, data and optimizer. */
export type StepTime = {
  [k: string]: number;
};

export interface TrainingDetail extends Speed {
  sustained_tokens_per_s_per_accelerator: number;
  /** The range of an estimated rate over the whole run. */
  sustained_low?: number;
  sustained_high?: number;
  /** Says what this job has that no published run on the chip does. Absent if there is nothing. */
  unmeasured?: string;
  mfu: number | null;
  checkpoint_gb: number;
  /** These four are absent for a measured rate. */
  layout?: Layout;
  global_batch_seqs?: number;
  memory_gb?: TrainingMemory;
  step_seconds?: StepTime;
}

/** A pool of equal copies of the model. `chips` counts them all, and the rest is the layout of each. */
export type Workers = {
  chips: number;
  workers: number;
  tensor: number;
  pipeline: number;
  expert: number;
};

export type Replica = {
  chips: number;
  tensor: number;
  pipeline: number;
  expert: number;
  /** These two are absent where one pool does both. The layout and memory here are the decode pool's. */
  prefill?: Workers;
  decode?: Workers;
  batch: number;
  ttft_ms: number;
  tpot_ms: number;
  /** Weights and cache on each chip, and its `capacity`. */
  memory_gb: {
    [k: string]: number;
  };
};

export interface ServingDetail extends Speed {
  /** These three are absent for a measured rate. `replicas` is the number at the peak. */
  replica?: Replica;
  replicas?: number;
  fewest_chips?: number;
  /** The option on a tuned stack, if it is on an engine as installed. The work of tuning is not priced. */
  tuned?: {
    nodes: number;
    present_usd: number;
    saving_usd: number;
  };
}

/** Both sum to the total. */
export type TokenPrices = {
  usd_per_million_input_tokens: number;
  usd_per_million_output_tokens: number;
};

export type ReasonCode =
  | "no_price"
  | "no_server_price"
  | "no_speed"
  | "missing_input"
  | "unknown_rate"
  | "on_site_only"
  | "no_interruptions"
  | "needs_cuda"
  | "wrong_region"
  | "wrong_provider"
  | "no_fp8"
  | "mixed_nodes"
  | "beyond_peak"
  | "out_of_memory"
  | "pinned_layout"
  | "no_layout"
  | "reference_too_large"
  | "context_too_large"
  | "no_nodes"
  | "too_few_nodes"
  | "site_power"
  | "below_smallest_fleet"
  | "no_fabric"
  | "above_supply"
  | "beyond_reckoning"
  | "never_ends"
  | "misses_deadline"
  | "starts_too_late"
  | "booking_too_short"
  | "over_budget"
  | "arrives_too_late"
  | "first_token_too_slow"
  | "tokens_too_slow"
  | "latency"
  | "no_sources"
  | "unproven_software"
  | "not_ready"
  | "part_has_no_source"
  | "demand_unmet"
  | "orders_past_limits"
  | "stray_order"
  | "over_commitment"
  | "horizon_too_long"
  | "contradiction"
  | "needs_other_work"
  | "spot_floor";

/** The figures behind a reason. Those that do not apply are absent. */
export type ReasonFigures = {
  /** The fleet that the reason is about. */
  nodes?: number;
  /** The nodes that the demand needs. */
  needed?: number;
  /** The smallest and the largest fleet on offer. */
  smallest?: number;
  most?: number;
  /** 1 when no larger fleet can be had. */
  largest?: number;
  /** The speed given and the chip's peak, in tokens a second for each chip. */
  rate?: number;
  peak?: number;
  kw?: number;
  limit_kw?: number;
  days?: number;
  wait_days?: number;
  deadline_days?: number;
  /** 1 when `deadline_days` here is the workload's `finish_by_days`. */
  finish_by?: number;
  /** The confidence asked for, when the estimate fits and its margin does not. */
  confidence?: number;
  /** The limit on time that would do. */
  needs_days?: number;
  booked_days?: number;
  lead_months?: number;
  /** What is held against the budget. Above `total_usd`, it is the sum committed. */
  usd?: number;
  total_usd?: number;
  budget_usd?: number;
  /** The latency targets, and the best that can be reached. */
  ttft_ms?: number;
  best_ttft_ms?: number;
  tpot_ms?: number;
  best_tpot_ms?: number;
  /** The other work that a job's share rests on. */
  utilization?: number;
  months?: number;
  /** In a plan, from 0. */
  month?: number;
  /** Its place among the portfolio's parts, from 0. */
  part?: number;
  most_usd?: number;
  committed_usd?: number;
};

/** Setting this path to this value makes the option ok. Null leaves the input out. */
export type Remedy = {
  input: string;
  value: Scalar | null;
};

/** Why an offer may not be there to have, or may not do the work. */
export type Caveat =
  "spot" | "marketplace" | "conditional" | "unlinked" | "unknown_fabric" | "old_price" | "unproven_software";

/** What an entry of a shortlist is the best of. */
export type Role = "market" | "same_software" | "trainium" | "h100" | "owned" | "api";

/** What an option costs beyond the winner, and the largest part of that in its bill. */
export type CostGap = {
  usd: number;
  cause: "price" | "speed" | "idle" | "port" | "delay" | "interruptions" | "overheads" | "allowances" | "tax";
  cause_usd: number;
};

export type OptionBase = {
  id: string;
  /** The user's label, or one such as "Trainium2 on AWS, capacity block". */
  label: string;
  kind: OptionKind;
  status: Status;
  /** Why it is not ok, or what it is conditional on. */
  reason?: string;
  reason_code?: ReasonCode;
  reason_figures?: ReasonFigures;
  accelerator?: string;
  accelerator_name?: string;
  provider?: string;
  /** An API's provider as people write it. */
  provider_name?: string;
  instance?: string;
  region?: string;
  purchase?: Purchase;
  term_months?: number;
  prepay_share?: number;
  start_month?: number;
  financing?: "loan" | "lease";
  /** The term of the loan or the lease. */
  financed_months?: number;
  quoted_on?: string;
  marketplace?: boolean;
  /** Rented one node at a time, with no fabric between nodes. */
  standalone?: boolean;
  /** The date of its main price. */
  price_as_of?: string;
  /** In `rank` and `recommend`: the option to add to a scenario. */
  spec?: OptionSpec;
  /** In `recommend`. */
  roles?: Role[];
  /** It can be had at this price, and is known to do the work. */
  dependable?: boolean;
  /** Absent where there are none. */
  caveats?: Caveat[];
  /** What the chip's software is not known to run, such as `experts`, `sparse`, `fp4`, `lora`, `model` or `serving`. */
  unproven?: string[];
  /** In `rank`: it needs several nodes, and they have no fabric between them. */
  unlinked?: true;
  /** In `rank`: the scenario's option that rents this very offer. */
  compared_as?: string;
};

export interface UnpricedOption extends OptionBase {
  status: "incomplete" | "infeasible";
  reason: string;
  reason_code: ReasonCode;
  total_usd: null;
  present_usd: null;
  /** The path of the input that would complete it. */
  missing?: string;
  /** Any one of these is enough. Absent in a ranking. */
  remedies?: Remedy[];
  /** What it would cost but for a constraint. */
  ruled_out_present_usd?: number;
}

/** Per accelerator-hour: the list rate (null if owned), the total over hours paid for, and over useful hours. */
export type Rates = {
  sticker_usd: number | null;
  all_in_usd: number;
  useful_usd: number;
};

/** The discount off on-demand that covers the interruptions, and the one on offer. */
export type SpotTerms = {
  discount_needed: number;
  discount: number | null;
};

/** The whole cost of the port, and the runs that repay it against `against` (null: never). */
export type Porting = {
  usd: number;
  repaid_after_runs: number | null;
  against: string | null;
};

/** A wait that is assumed, and so is not held against the deadline. It is `late` if it would miss it. */
export type AssumedWait = {
  input: string;
  kind: "delivery" | "port";
  days: number;
  late: boolean;
};

export type ServedLevel = {
  share: number;
  demand: number;
  base_nodes: number;
  burst_nodes: number;
};

/** The share that falls away, the present cost then, and the loss against the option that would have been best. */
export type Shock = {
  share: number;
  present_usd: number;
  loss_usd: number;
};

export type Downside = {
  demand_halves: Shock;
  rents_fall: Shock;
};

export type CategoryTotals = {
  compute?: number;
  hardware?: number;
  facility?: number;
  storage?: number;
  network?: number;
  people?: number;
  services?: number;
  other?: number;
  /** Credits, spend commitments and tax saved. It is negative. */
  relief?: number;
};

export interface PricedOption extends OptionBase {
  status: "ok";
  conditional?: true;
  nodes: number;
  accelerators: number;
  total_usd: number;
  present_usd: number;
  /** `present_usd` with this fleet at the fast and slow ends of the speed estimate. */
  low_usd: number;
  high_usd: number;
  /** Empty in a brief ranking. */
  lines: Line[];
  /** Jobs: running time with interruptions, the same with set-up in days, and a block's booked days. */
  hours?: number;
  days?: number;
  booked_days?: number;
  /** Jobs: days from today until the port and the delivery are over. */
  start_day?: number;
  /** Jobs: days from today until the work is done. */
  finish_day?: number;
  /** Absent for the winner and for twins. */
  gap?: CostGap;
  goodput?: number;
  checkpoint_interval_minutes?: number;
  base_nodes?: number;
  /** Capacity and inference. */
  monthly_usd?: number;
  token_prices?: TokenPrices;
  /** Sentences on rounding, supply and risk. These and all below are absent in a ranking, and where they do not apply. */
  notes?: string[];
  by_category?: CategoryTotals;
  rates?: Rates;
  /** Cost by month, from month 0; credits are negative. It sums to the total. */
  cash_flow_usd?: number[];
  cumulative_usd?: number[];
  /** Cash by month, from month 0: the whole purchase or term behind a job's share, and no remaining value. */
  payments_usd?: number[];
  /** The payments that make up `committed_usd`, by month. */
  committed_payments_usd?: number[];
  /** The total before credits, spend commitments and tax, where they take anything off. */
  price_usd?: number;
  allowances?: AllowanceUse[];
  /** The resale and remaining value that the total is net of. */
  recovered_usd?: number;
  capital_usd?: number;
  operating_usd?: number;
  peak_cash_usd?: number;
  /** Due on signing, and owed whatever happens. For a job on a fixed option, those of the whole purchase. */
  upfront_usd?: number;
  committed_usd?: number;
  /** Null where the power draw is not known. */
  energy_kwh?: number | null;
  co2e_kg?: number | null;
  assumed_waits?: AssumedWait[];
  spot?: SpotTerms;
  porting?: Porting;
  training?: TrainingDetail;
  serving?: ServingDetail;
  /** Present cost over the present value of the accelerator-hours used. */
  levelised_usd_per_accelerator_hour?: number;
  /** The month from which it stays cheaper than the result's `payback_against`; null if it never does. */
  payback_month?: number | null;
  /** How many of the demand's accelerators one of this option's replaces. */
  work_ratio?: number;
  /** First-year demand, highest first, and the nodes that serve it. */
  levels?: ServedLevel[];
  /** The same for each year of the plan, with its growth. */
  levels_by_year?: ServedLevel[][];
  downside?: Downside;
  /** By date: for a plan, and for any option of a portfolio. */
  orders?: Order[];
  plan?: PlanDetail;
}

export type OptionResult = PricedOption | UnpricedOption;

/** One term, one block or one purchase. Those of month 0 are to be signed now. */
export type Order = {
  source: string;
  month: number;
  nodes: number;
  /** The money that it binds. */
  commits_usd: number;
  serves_from_month: number;
  /** It may lie past the horizon. */
  serves_until_month: number;
  /** The training run that it is a block for. */
  part?: string;
};

export type PlanSource = {
  id: string;
  label: string;
  terms: "owned" | "commitment" | "block" | "hourly";
  accelerator: string;
  accelerator_name: string;
  accelerators_per_node: number;
  /** By month: those held, or the most rented at once. */
  nodes: number[];
  /** By month: the mean at work. */
  busy_nodes: number[];
};

/** A part on a source. */
export type Placing = {
  source: string;
  /** Of the part's work. */
  share: number;
  /** What the part costs there on nodes that are never idle, as a multiple of the least on any source. */
  cost_multiple?: number;
  /** Why it cannot run there. */
  reason?: string;
};

export type PlanPart = {
  id: string;
  kind: WorkloadKind;
  start_month: number;
  end_month: number;
  on: Placing[];
  /** A training run's booking. */
  run?: {
    month: number;
    nodes: number;
    days: number;
  };
};

export type PlanDetail = {
  sources: PlanSource[];
  parts: PlanPart[];
  /** What the orders of month 0 commit, and what the later ones would. */
  sign_now_usd: number;
  decide_later_usd: number;
  cash_by_quarter_usd: number[];
};

/** The best plan from one kind of source. Null if the plan's sources of that kind cannot do the work. */
export type PolicyCost = {
  policy: "on_demand" | "committed" | "owned";
  present_usd: number | null;
  /** What the plan saves against it. */
  saving_usd: number | null;
};

/** Present costs when the forecast proves wrong just after today's orders are signed. Null if the work cannot then be done. */
export type PlanShock = {
  shock: "demand_halves" | "demand_doubles" | "rents_fall" | "rents_rise";
  /** Demand or rents, as a multiple of the forecast. */
  factor: number;
  /** With every order placed as planned. */
  unchanged_usd: number | null;
  /** With the later orders planned again. */
  replanned_usd: number | null;
  /** With today's too. */
  foreseen_usd: number | null;
  /** Replanned less foreseen. */
  regret_usd: number | null;
  /** Unchanged less replanned. */
  flexibility_usd: number | null;
};

export type PlanReview = {
  present_usd: number;
  policies: PolicyCost[];
  shocks: PlanShock[];
};

/** The cheapest option that a constraint rules out, and what the constraints cost, which may be 0. */
export type RuledOut = {
  option: string;
  extra_usd: number;
};

/** How much of a credit or a spend commitment an option uses. For a job on a commitment, its whole term does. */
export type AllowanceUse = {
  kind: "credit" | "spend_commitment";
  provider: string;
  path: string;
  used_usd: number;
  unspent_usd: number;
};

export type Decision = {
  /** Time under a budget. */
  objective: "cost" | "time";
  /** The first unconditional option in `order`. */
  winner: string | null;
  /** The ok options, best first and conditional ones last. */
  order: string[];
  /** The next unconditional option that is no twin. */
  runner_up: string | null;
  /** 1 less the winner's measure over the runner-up's. */
  margin: number | null;
  /** The other options, twins aside, whose measure equals the winner's. */
  ties: string[];
  /** For a hybrid that is one of the pure options over again, that option. */
  twins: {
    [k: string]: string;
  };
  /** Capacity and inference: the months costed, after any early exit. */
  months?: number;
  /** Where there are credits or spend commitments: the winner if there were none. */
  winner_without_allowances?: string | null;
  ruled_out?: RuledOut;
};

/** The cheapest offer with no caveat, outside the comparison, that does the winner's work for much less. */
export type BetterOffer = {
  id: string;
  saving: number;
};

/** The oldest and newest dates among the options' main prices. */
export type PriceDates = {
  oldest: string | null;
  newest: string | null;
};

export type ModelFacts = {
  parameters: number;
  active_parameters: number;
  kv_bytes_per_token: number;
  /** All the weights, as the checkpoint stores them. */
  weight_bytes?: number;
  /** With `context`: all that one such sequence keeps. */
  cache_bytes?: number;
  warnings?: string[];
  architecture: Architecture;
};

export type Result = {
  decision: Decision;
  cheapest: string | null;
  /** Under a budget: the unconditional option that finishes first. */
  fastest?: string | null;
  payback_against?: string | null;
  options: OptionResult[];
  /** In `rank`. */
  better_offer?: BetterOffer | null;
  warnings: string[];
  engine_version: string;
  prices: PriceDates;
  model?: ModelFacts;
  /** Every input that applies, by path; `describe` gives their order. Present on request. */
  inputs?: {
    [k: string]: Input;
  };
};

/** Null where the option is not ok. */
export type Curve = {
  id: string;
  present_usd: (number | null)[];
};

/** Where two options change places. */
export type SweepCrossing = {
  value: number;
  present_usd: number;
  between: [string, string];
};

export type Sweep = {
  values: number[];
  options: Curve[];
  cheapest: (string | null)[];
  /** The decision's winner at each value. */
  winner: (string | null)[];
  crossings: SweepCrossing[];
};

export type Crossing = {
  value: number;
  cheaper_below: string;
  cheaper_above: string;
};

/** Where `cheaper` is null and they are not `equal`, one of the two has no price. */
export type Stretch = {
  from: number;
  to: number;
  cheaper: string | null;
  equal: boolean;
};

export type BreakEven = {
  /** The crossing nearest the present value, or where two options that were equal part. */
  value: number | null;
  reason?: string;
  reason_code?: "never_compared" | "always_equal" | "always_cheaper";
  crossings: Crossing[];
  /** The input's whole range, rising. */
  stretches: Stretch[];
};

export type Odds = {
  id: string;
  p10_usd: number | null;
  p50_usd: number | null;
  p90_usd: number | null;
  chance_cheapest: number;
  /** In the decision's measure: cost, or time under a budget. */
  chance_wins?: number;
  p25_usd?: number | null;
  p75_usd?: number | null;
  /** Its `present_usd` lies between `p25_usd` and `p75_usd`. */
  typical?: boolean;
  /** For a job. */
  p50_finish_day?: number | null;
  p90_finish_day?: number | null;
  /** For a job with a deadline or a day to finish by. */
  chance_late?: number;
  chance_over_budget?: number;
};

export type Simulation = {
  draws: number;
  /** The result's cheapest option, and whether it wins under 80% of the draws. */
  leader: string | null;
  too_close: boolean;
  /** The decision's winner. */
  winner?: string | null;
  /** The winner wins at least 90% of the draws, at least 60%, or fewer. */
  grade?: "clear" | "probable" | "toss_up";
  options: Odds[];
};

export type Swing = {
  path: string;
  label: string;
  value: number;
  low: number;
  high: number;
  gap_at_low_usd: number | null;
  gap_at_high_usd: number | null;
};

export type Sensitivity = {
  /** The two best options. The gap is the second's present cost less the first's. */
  between: [string, string] | null;
  gap_usd: number | null;
  /** Largest swing first. Inputs that share a draw move together under the first one's path. */
  inputs: Swing[];
};

/** `option` beats `against` at every value on the `wins` side of `value`, as far as `until`. */
export type Flip = {
  kind: "throughput" | "utilization" | "price" | "traffic" | "runs";
  option: string;
  against: string;
  path: string;
  /** The linked inputs that were set too. */
  with: string[];
  /** It is itself on the winning side. */
  value: number;
  current: number | null;
  wins: "above" | "below";
  /** Null: as far as the input's limit. */
  until: number | null;
  /** On the other side of `value`, the start of a band in which the two change places several times. */
  unsettled_from: number | null;
  /** For a price: the same for one accelerator. */
  usd_per_accelerator_hour?: number;
  /** For a job on a fixed option: that utilisation as a number of such runs in `months`. */
  runs?: number;
  months?: number;
};

/** `option` beats `against` nowhere from `from` to `to`. */
export type Never = {
  kind: "traffic" | "utilization";
  option: string;
  against: string;
  path: string;
  from: number;
  to: number;
};

export type Pilot = {
  option: string;
  against: string;
  /** Where the measured figure goes. */
  path: string;
  with: string[];
  must_reach: number;
  wins: "above" | "below";
  estimate: number;
  nodes: number;
  hours: number;
  cost_usd: number;
  /** The port that the pilot needs. `cost_usd` includes it. */
  porting_usd?: number;
};

export type Edit = {
  input: string;
  value: Scalar | null;
};

/** A doubtful figure of `option`, the winner. With the `edits` typed in, `winner` wins at `present_usd`. */
export type Hinge = {
  kind: "resale" | "old_price" | "repricing";
  option: string;
  edits: Edit[];
  winner: string;
  present_usd: number;
  /** How far the price moves: once, or each year for rents. */
  share?: number;
};

export type Insights = {
  /** The nearest thing that would change the answer comes first. */
  flips: Flip[];
  nevers: Never[];
  hinges?: Hinge[];
  /** The benchmark that would settle a close call; null if speed is not in doubt. */
  pilot: Pilot | null;
};

export type WinnerMap = {
  x: number[];
  y: number[];
  /** By row of y, then x. */
  cheapest: (string | null)[][];
  winner: (string | null)[][];
  present_usd: (number | null)[][];
};

/** It is not `allowed` past the deadline or the budget. */
export type FleetPoint = {
  nodes: number;
  days: number;
  total_usd: number;
  present_usd: number;
  allowed: boolean;
};

export type FleetCurve = {
  id: string;
  fleets: FleetPoint[];
};

export type Fleets = {
  options: FleetCurve[];
};

/** Null where the context does not fit. Latency targets are lifted on this curve. */
export type ContextPoint = {
  input_len: number;
  fewest_chips: number | null;
  prices: TokenPrices | null;
  ttft_ms: number | null;
};

export type LatencyPoint = {
  tpot_ms: number;
  prices: TokenPrices | null;
};

export type ServingCurve = {
  id: string;
  by_context: ContextPoint[];
  by_latency: LatencyPoint[];
};

export type ServingCurves = {
  options: ServingCurve[];
};

/** `lower` is the lower line from there on. */
export type LineCrossing = {
  x: number;
  y: number;
  lower: string;
  higher: string;
};

export type LineCrossings = {
  /** By rising x. */
  crossings: LineCrossing[];
};

export type NoThroughput = {
  /** The query's own. */
  id?: {
    [k: string]: unknown;
  };
  status: "infeasible";
  reason: string;
};

export type TrainingThroughput = {
  id?: unknown;
  status: "ok";
  tokens_per_s_per_accelerator: number;
  low: number;
  high: number;
  sustained_tokens_per_s_per_accelerator: number;
  /** The range of an estimated rate over the whole run. */
  sustained_low?: number;
  sustained_high?: number;
  /** Says what this job has that no published run on the chip does. Absent if there is nothing. */
  unmeasured?: string;
  mfu: number;
  evidence: string;
  layout: Layout;
  global_batch_seqs: number;
  memory_gb: TrainingMemory;
  step_seconds: StepTime;
};

export type ServingThroughput = {
  id?: unknown;
  status: "ok";
  output_tokens_per_s: number;
  low: number;
  high: number;
  ttft_ms: number;
  tpot_ms: number;
  replicas: number;
  evidence: string;
  layout: Replica;
};

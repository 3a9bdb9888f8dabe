/** The engine's JSON, as types. Money is US dollars, shares are fractions of 1, and a month is 730 hours. */

export type WorkloadKind = "run" | "training" | "capacity" | "inference";
export type OptionKind = "cloud" | "owned" | "hybrid" | "api";
export type Purchase = "on_demand" | "spot" | "commitment" | "capacity_block";
export type Status = "ok" | "incomplete" | "infeasible";
/** Where a value came from. `pinned` is a link's copy of a figure that the catalogue has since changed. */
export type Origin = "listed" | "derived" | "assumed" | "yours" | "pinned";
export type Scalar = number | string | boolean;

/** A catalogue name, `{parameters}`, or an architecture. */
export type ModelSpec = string | Record<string, number | boolean>;

export interface DemandLevel {
  accelerators: number;
  share: number;
}

/** `describe` lists every other key. */
export interface Workload {
  kind: WorkloadKind;
  model?: ModelSpec;
  demand?: DemandLevel[];
  /** Accelerators in use, hour by hour. It is folded into at most 64 levels. */
  demand_series?: number[];
  [key: string]: unknown;
}

/** An option without its id, as in a hybrid. `describe` lists every other key. */
export interface OptionSpec {
  kind: OptionKind;
  base?: OptionSpec;
  burst?: OptionSpec;
  resale_curve?: { month: number; share: number }[];
  [key: string]: unknown;
}

export interface Option extends OptionSpec {
  /** Letters, digits, `_` and `-`. */
  id: string;
  label?: string;
}

export interface Range {
  low: number;
  high: number;
  /** `lognormal`, the default, takes them as its 10th and 90th percentiles. */
  shape?: "uniform" | "lognormal";
}

/** Entries in the format of `pricing/`, laid over the bundled ones. */
export interface CatalogPatch {
  as_of?: string;
  accelerators?: object[];
  instances?: object[];
  models?: object[];
  figures?: object[];
}

export interface Scenario {
  version: 1;
  title?: string;
  assume?: "typical" | "nothing";
  workload: Workload;
  options: Option[];
  finance?: Record<string, number>;
  constraints?: Record<string, Scalar>;
  ranges?: Record<string, Range>;
  seed?: number;
  /** The user's own prices, chips and servers. */
  catalog?: CatalogPatch;
  /** The prices and assumptions that a link was made with. Remove it to re-price. */
  pinned?: CatalogPatch;
}

export interface Fault {
  path: string;
  message: string;
}

export interface Faults {
  errors: Fault[];
}

export type Answer<T> = T | Faults;

export interface Sourced {
  origin: Origin;
  source?: string;
  as_of?: string;
  note?: string;
}

export interface Field {
  /** The path is `workload.KEY`, `workload.model.KEY`, `options.ID.KEY`, `finance.KEY` or `constraints.KEY`. */
  scope: "workload" | "model" | "option" | "finance" | "constraints";
  key: string;
  type: "number" | "whole" | "share" | "flag" | "choice" | "name";
  label: string;
  help: string;
  /** Words to follow the number, such as "days" or "USD per node-hour". Empty for shares and ratios. */
  unit: string;
  /** The heading that it goes under in a form. */
  group: string;
  min?: number;
  max?: number;
  /** A slider's span. */
  usual?: [number, number];
  choices?: string[];
  /** What an empty field means, where it has no default value: "no limit", "chosen for you". */
  when_empty?: string;
  workloads: WorkloadKind[];
  /** For option fields: the purchases, "owned", "hybrid" or "api" that it applies to. */
  options?: string[];
  /** Changing it repeats the layout search. */
  moves_layout?: boolean;
}

export interface Description {
  engine_version: string;
  fields: Field[];
  limits: Record<string, number>;
}

/** An input as the engine used it. */
export interface Input extends Sourced {
  /** Null if it has no value. Where the engine chose it (nodes, a throughput), this is its choice, marked derived. */
  value: Scalar | null;
  /** Its plausible range, as used by `sensitivity` and `simulate`. */
  low?: number;
  high?: number;
}

export type Category = "compute" | "hardware" | "facility" | "storage" | "network" | "people" | "services" | "other";

export interface Line extends Sourced {
  /** In a hybrid, prefixed with `base.` or `burst.`. */
  id: string;
  label: string;
  category: Category;
  quantity: number;
  unit: string;
  /** Negative for a credit. The source is that of this rate. */
  rate_usd: number;
  amount_usd: number;
  capital: boolean;
}

export interface Layout {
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
  /** To fit, the optimiser's state is kept in 16 bits. */
  compact_optimizer: boolean;
}

export interface PublishedRun {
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
}

export interface Speed {
  /** In steady state. For serving, output tokens. */
  tokens_per_s_per_accelerator: number;
  low: number;
  high: number;
  /** The user gave the rate or the MFU. */
  measured: boolean;
  /** A sentence on what the range rests on. */
  evidence: string;
  nearest_runs: PublishedRun[];
}

export interface TrainingDetail extends Speed {
  sustained_tokens_per_s_per_accelerator: number;
  mfu: number | null;
  checkpoint_gb: number;
  /** These four are absent for a measured rate. */
  layout?: Layout;
  global_batch_seqs?: number;
  /** Weights, gradients, optimizer and activations on each chip, and its `capacity`. */
  memory_gb?: Record<string, number>;
  /** Compute, recompute, tensor, context, expert, pipeline, data and optimizer. */
  step_seconds?: Record<string, number>;
}

export interface Replica {
  chips: number;
  tensor: number;
  pipeline: number;
  expert: number;
  batch: number;
  ttft_ms: number;
  tpot_ms: number;
  /** Weights and cache on each chip, and its `capacity`. */
  memory_gb: Record<string, number>;
}

export interface ServingDetail extends Speed {
  /** These three are absent for a measured rate. `replicas` is the number at the peak. */
  replica?: Replica;
  replicas?: number;
  fewest_chips?: number;
}

/** Both sum to the total. */
export interface TokenPrices {
  usd_per_million_input_tokens: number;
  usd_per_million_output_tokens: number;
}

export interface OptionBase {
  id: string;
  /** The user's label, or one such as "Trainium2 on AWS, capacity block". */
  label: string;
  kind: OptionKind;
  status: Status;
  /** Why it is not ok, or what it is conditional on. */
  reason?: string;
  accelerator?: string;
  accelerator_name?: string;
  provider?: string;
  instance?: string;
  region?: string;
  purchase?: Purchase;
  term_months?: number;
  marketplace?: boolean;
  /** Rented one node at a time, with no fabric between nodes. */
  standalone?: boolean;
  /** The date of its main price. */
  price_as_of?: string;
  /** In `rank`: the option to add to a scenario. */
  spec?: OptionSpec;
}

export interface UnpricedOption extends OptionBase {
  status: "incomplete" | "infeasible";
  reason: string;
  total_usd: null;
  present_usd: null;
  /** The path of the input that would complete it. */
  missing?: string;
  /** What it would cost but for a constraint. */
  ruled_out_present_usd?: number;
}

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
  goodput?: number;
  checkpoint_interval_minutes?: number;
  base_nodes?: number;

  /** Everything from here on is absent in a ranking, and where it does not apply. */
  /** Sentences on rounding, supply and risk that a buyer should read. */
  notes?: string[];
  by_category?: Partial<Record<Category, number>>;
  /** Per accelerator-hour: the list rate (null if owned), the total over hours paid for, and over useful hours. */
  rates?: { sticker_usd: number | null; all_in_usd: number; useful_usd: number };
  /** Cash out by month, from month 0; credits are negative. It sums to the total. */
  cash_flow_usd?: number[];
  cumulative_usd?: number[];
  capital_usd?: number;
  operating_usd?: number;
  peak_cash_usd?: number;
  /** Due on signing, and owed whatever happens. For a job on a fixed option, those of the whole purchase. */
  upfront_usd?: number;
  committed_usd?: number;
  /** Null where the power draw is not known. */
  energy_kwh?: number | null;
  co2e_kg?: number | null;
  /** Spot jobs: the discount off on-demand that covers the interruptions, and the one on offer. */
  spot?: { discount_needed: number; discount: number | null };
  /** Training: the whole cost of the port, and the runs that repay it against `against` (null: never). */
  porting?: { usd: number; repaid_after_runs: number | null; against: string | null };
  training?: TrainingDetail;
  serving?: ServingDetail;
  token_prices?: TokenPrices;

  /** Capacity and inference. */
  monthly_usd?: number;
  /** Present cost over the present value of the accelerator-hours used. */
  levelised_usd_per_accelerator_hour?: number;
  /** The month from which it stays cheaper than the result's `payback_against`; null if it never does. */
  payback_month?: number | null;
  /** How many of the demand's accelerators one of this option's replaces. */
  work_ratio?: number;
  /** First-year demand, highest first, and the nodes that serve it. */
  levels?: { share: number; demand: number; base_nodes: number; burst_nodes: number }[];
  /** Its present cost after each shock, and the loss against the option that would then have been best. */
  downside?: Record<"demand_halves" | "rents_fall", { present_usd: number; loss_usd: number }>;
}

export type OptionResult = PricedOption | UnpricedOption;

export interface Result {
  cheapest: string | null;
  /** Under a budget: the unconditional option that finishes first. */
  fastest?: string | null;
  payback_against?: string | null;
  options: OptionResult[];
  warnings: string[];
  engine_version: string;
  /** The oldest and newest dates among the options' main prices. */
  prices: { oldest: string | null; newest: string | null };
  model?: ModelFacts;
  /** Every input that applies, by path; `describe` gives their order. Present on request. */
  inputs?: Record<string, Input>;
}

export interface ModelFacts {
  parameters: number;
  active_parameters: number;
  kv_bytes_per_token: number;
  architecture: Record<string, number | boolean>;
}

/** Null where the option is not ok. */
export interface Curve {
  id: string;
  present_usd: (number | null)[];
}

/** The input that an analysis moves. */
export interface Lever {
  input: string;
  /** The same input of other options, which take the same value. */
  with?: string[];
}

export interface Sweep {
  values: number[];
  options: Curve[];
  cheapest: (string | null)[];
  /** Where two options change places, by interpolation between the steps. */
  crossings: { value: number; present_usd: number; between: [string, string] }[];
}

export interface Crossing {
  value: number;
  cheaper_below: string;
  cheaper_above: string;
}

export interface BreakEven {
  /** The crossing nearest the present value. */
  value: number | null;
  reason?: string;
  crossings: Crossing[];
}

export interface Simulation {
  draws: number;
  /** The result's cheapest option, and whether it wins under 80% of the draws. */
  leader: string | null;
  too_close: boolean;
  options: {
    id: string;
    p10_usd: number | null;
    p50_usd: number | null;
    p90_usd: number | null;
    chance_cheapest: number;
    /** For a job with a deadline. */
    chance_late?: number;
  }[];
}

export interface Sensitivity {
  /** The two best options. The gap is the second's present cost less the first's. */
  between: [string, string] | null;
  gap_usd: number | null;
  /** Largest swing first. Inputs that share a draw move together under the first one's path. */
  inputs: {
    path: string;
    label: string;
    value: number;
    low: number;
    high: number;
    gap_at_low_usd: number | null;
    gap_at_high_usd: number | null;
  }[];
}

/** A value at which `option` draws level with `against`. */
export interface Flip {
  kind: "throughput" | "utilization" | "price" | "traffic" | "runs";
  option: string;
  against: string;
  path: string;
  value: number;
  current: number | null;
  /** The side of `value` on which `option` is the cheaper. */
  wins: "above" | "below";
  /** For a price: the same for one accelerator. */
  usd_per_accelerator_hour?: number;
  /** For a job on a fixed option: that utilisation as a number of such runs in `months`. */
  runs?: number;
  months?: number;
}

export interface Pilot {
  option: string;
  against: string;
  /** Where the measured figure goes. */
  path: string;
  must_reach: number;
  estimate: number;
  nodes: number;
  hours: number;
  cost_usd: number;
}

export interface Insights {
  /** The nearest thing that would change the answer comes first. */
  flips: Flip[];
  /** The benchmark that would settle a close call; null if speed is not in doubt. */
  pilot: Pilot | null;
}

export interface WinnerMap {
  x: number[];
  y: number[];
  /** By row of y, then x. */
  cheapest: (string | null)[][];
  present_usd: (number | null)[][];
}

export interface Fleets {
  options: {
    id: string;
    fleets: { nodes: number; days: number; total_usd: number; present_usd: number; allowed: boolean }[];
  }[];
}

export interface ServingCurves {
  options: {
    id: string;
    /** Null where the context does not fit. Latency targets are lifted on this curve. */
    by_context: {
      input_len: number;
      fewest_chips: number | null;
      prices: TokenPrices | null;
      ttft_ms: number | null;
    }[];
    by_latency: { tpot_ms: number; prices: TokenPrices | null }[];
  }[];
}

export type ThroughputAnswer =
  | { status: "infeasible"; reason: string }
  | ({ status: "ok"; sustained_tokens_per_s_per_accelerator: number } & Partial<TrainingDetail>)
  | { status: "ok"; output_tokens_per_s: number; low: number; high: number; ttft_ms: number; tpot_ms: number };

/** A document as an object, or as the text of its file. */
export type Given<T> = T | string;

/** Every method but `call` is `call(verb, document, arguments)`; `breakEven` is the verb "break-even", and so on. */
export interface Engine {
  call(verb: string, document: unknown, args?: object): unknown;
  describe(): Description;
  schema(): object;
  evaluate(scenario: Given<Scenario>, args?: { inputs?: boolean }): Answer<Result>;
  rank(scenario: Given<Scenario>, args?: { brief?: boolean }): Answer<Result>;
  sweep(
    scenario: Given<Scenario>,
    args: Lever & ({ from: number; to: number; steps: number } | { values: number[] }),
  ): Answer<Sweep>;
  breakEven(scenario: Given<Scenario>, args: Lever & { between: [string, string] }): Answer<BreakEven>;
  simulate(scenario: Given<Scenario>, args: { draws: number }): Answer<Simulation>;
  sensitivity(scenario: Given<Scenario>): Answer<Sensitivity>;
  insights(scenario: Given<Scenario>): Answer<Insights>;
  map(
    scenario: Given<Scenario>,
    args: { x_input: string; x_with?: string[]; x: number[]; y_input: string; y_with?: string[]; y: number[] },
  ): Answer<WinnerMap>;
  /** Training: cost against days over fleet sizes. `allowed` is false past the deadline or the budget. */
  fleets(scenario: Given<Scenario>): Answer<Fleets>;
  servingCurves(scenario: Given<Scenario>): Answer<ServingCurves>;
  /** The scenario for a link: what it uses of the catalogue goes into `pinned`, and a series becomes levels. */
  pin(scenario: Given<Scenario>): Answer<Scenario>;
  /** A string here is a catalogue name. */
  model(model: ModelSpec): Answer<ModelFacts>;
  throughput(queries: Given<object[]>): Answer<ThroughputAnswer[]>;
  /** The size of the wasm heap, for benchmarks. */
  memoryBytes(): number;
}

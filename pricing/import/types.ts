import type { Catalog, Offer, Purchase } from "../types.ts";
import type { Architecture } from "./model-types.ts";

export type DecimalMark = "point" | "comma";
export type DateOrder = "day_first" | "month_first";

/** Answers to what a file alone cannot settle. */
export interface Answers {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  /** Whose prices these are, where the file does not say. */
  provider?: string;
  /** Of several series in a usage file or runs in a benchmark: the name of one, or "sum" for usage. */
  series?: string;
  /** In a quote sheet whose price column names no unit, such as "gpu hour" or "node month". */
  priceUnit?: string;
  /** Roles for a table's columns, each by its heading or its number from 1: "Busy=nodes; 4=price:gpu hour". */
  columns?: string;
  /** The sheet of a workbook. */
  sheet?: string;
  /** The accelerators that a measurement ran on, or that a percentage is a share of. */
  accelerators?: number | string;
  /** The accelerators in one node, where usage counts nodes. */
  perNode?: number | string;
  /** The power above which an accelerator is in use. */
  busyWatts?: number | string;
  /** For a training log that counts only steps. */
  tokensPerStep?: number | string;
  /** The currency of prices that name none, such as "EUR". */
  currency?: string;
  /** What one US dollar buys, in place of the built-in rates: "0.9", or "EUR=0.9; GBP=0.75". */
  perUsd?: number | string;
  /** Whether the terms in a quote sheet's titles and footnotes hold for its prices. */
  remarks?: "apply" | "ignore";
  /** The memory of an A100 whose row gives none. */
  a100?: "40" | "80";
  /** The instance type, where the file names none. */
  instance?: string;
  /** What time without samples means. It is left out unless this is "idle". */
  gaps?: "skip" | "idle";
  outliers?: "keep" | "drop";
}

/** A table's column, as it was understood. */
export interface Column {
  heading: string;
  /** A key of `COLUMN_ROLES`. */
  role: string;
  unit?: string;
  /** Its first few cells. */
  cells: string[];
}

/** What the user may change about the way that a file was read. */
export interface Reading {
  columns?: Column[];
  /** Questions that need no answer, such as whether to leave out an outlier. */
  adjustments?: Question[];
}

export interface ImportOptions extends Answers {
  /** The file's name, for provenance. It never decides the format. */
  name?: string;
  /** The bundled catalogue, parsed. It says which chip an instance has, and exposes implausible prices. */
  catalog?: object;
  /** Called with the share done, rising from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** A seller's other charges, under the names of an option's inputs. */
export interface Fees {
  one_time_usd?: number;
  shared_fs_usd_per_gb_month?: number;
  disk_usd_per_gb_month?: number;
  object_usd_per_gb_month?: number;
  egress_usd_per_gb?: number;
}

/** One price. `upfront_usd_per_node` is already spread over the term's hours: it is the part that is paid at signing. */
export interface ImportedOffer extends Offer {
  provider: string;
  instance: string;
  accelerator: string;
  accelerators: number;
  usd_per_node_hour: number;
  fees?: Fees;
}

export interface ImportedServer {
  provider: string;
  accelerator: string;
  accelerators: number;
  /** For a lease, the sum of its payments. */
  usd_per_node: number;
  lease_usd_per_node_month?: number;
  lease_months?: number;
  one_time_usd?: number;
  as_of?: string;
}

/** Rows left out for one reason. `where` names the first few of `count`. */
export interface Skipped {
  where: string;
  reason: string;
  count: number;
}

export interface ImportedPrices extends Reading {
  kind: "prices";
  /** A name to show, such as "SkyPilot catalogue". */
  format: string;
  offers: ImportedOffer[];
  /** Purchase quotes. The cheapest for each chip becomes the figure `server/CHIP/price`. */
  servers: ImportedServer[];
  skipped: Skipped[];
  notes: string[];
  /** The same prices for a scenario's `catalog`: add them with `mergeCatalog`. */
  catalog: Catalog;
}

export interface ImportedModel {
  kind: "model";
  format: string;
  name: string;
  /** A scenario's `workload.model`. */
  architecture: Architecture;
  notes: string[];
}

/** Time without samples, which is left out of the demand. Times are ISO 8601. */
export interface Gap {
  from: string;
  to: string;
  hours: number;
}

export interface ImportedUsage extends Reading {
  kind: "usage";
  format: string;
  /** A scenario's `workload.demand`. Shares under 1 in all leave idle time. */
  demand: { accelerators: number; share: number }[];
  /** The longest gaps, in order of time. `span.gap_hours` counts them all. */
  gaps: Gap[];
  span: { from: string; to: string; hours: number; gap_hours: number; samples: number };
  /** Accelerators in use, as measured. */
  peak: number;
  mean: number;
  /** The steady growth that fits eight weeks or more, and the demand as it stands at their end. */
  trend?: { growth_per_month: number; demand: ImportedUsage["demand"] };
  /** For a job list: the jobs that held accelerators. */
  jobs?: number;
  skipped: Skipped[];
  notes: string[];
}

export interface ImportedTraffic extends Reading {
  kind: "traffic";
  format: string;
  requests: number;
  seconds: number;
  /** Means over the whole trace. */
  requests_per_second: number;
  input_len: number;
  output_len: number;
  busiest_minute_requests: number;
  /** The busiest hour over the mean. A trace of under two hours gives its busiest minute's. */
  peak_to_average: number;
  skipped: Skipped[];
  notes: string[];
}

/** Speeds are for the whole set-up. */
export interface ImportedMeasurement extends Reading {
  kind: "measurement";
  format: string;
  work: "training" | "inference";
  model?: string;
  output_tokens_per_s?: number;
  input_len?: number;
  output_len?: number;
  ttft_ms?: number;
  tpot_ms?: number;
  tokens_per_s?: number;
  steps_per_second?: number;
  /** These two need the answer `accelerators`. */
  accelerators?: number;
  tokens_per_s_per_accelerator?: number;
  notes: string[];
}

export interface BilledInstance {
  /** The instance's name. */
  id: string;
  provider: string;
  region: string;
  purchase: Purchase;
  accelerator: string;
  accelerators: number;
  hours: number;
  billed_usd: number;
  /** What an hour really cost, with its share of any commitment. */
  usd_per_node_hour: number;
}

export interface ImportedBill extends Reading {
  kind: "bill";
  format: string;
  rows: number;
  billed_usd: number;
  /** The accelerated instances, by region and purchase. */
  instances: BilledInstance[];
  /** The rest of the bill, by the id of the engine's line for such a charge, or "other". */
  lines: { id: string; billed_usd: number }[];
  usage?: Pick<ImportedUsage, "demand" | "span" | "peak" | "mean" | "trend">;
  /** The prices paid on demand and for spot, for a scenario's `catalog`. */
  catalog: Catalog;
  skipped: Skipped[];
  notes: string[];
}

/** The text is decoded but not checked: that is the engine's work. */
export interface ImportedScenario {
  kind: "scenario";
  text: string;
  /** The other tabs of a saved page. */
  others?: string[];
}

/** Import again with `{[option]: choice.value}`. With no choices, the answer is free text. */
export interface Question {
  option: keyof Answers;
  prompt: string;
  choices: { value: string; label: string }[];
}

export interface Refused extends Reading {
  kind: "refused";
  format?: string;
  /** `path` is a place in the file, such as "line 4" or a key, or empty for the whole file. */
  errors: { path: string; message: string }[];
  question?: Question;
}

export type Imported =
  | ImportedPrices
  | ImportedModel
  | ImportedUsage
  | ImportedTraffic
  | ImportedMeasurement
  | ImportedBill
  | ImportedScenario
  | Refused;

import type { Catalog, Offer } from "../types.ts";
import type { Architecture } from "./model-types.ts";

export type DecimalMark = "point" | "comma";
export type DateOrder = "day_first" | "month_first";

/** Answers to what a file alone cannot settle. */
export interface Answers {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  /** Whose prices these are, where the file does not say. */
  provider?: string;
  /** In a usage file with several series: one series' name, or "sum". */
  series?: string;
  /** In a quote sheet whose price column names no unit, such as "gpu hour" or "node month". */
  priceUnit?: string;
}

export interface ImportOptions extends Answers {
  /** The file's name, for provenance. It never decides the format. */
  name?: string;
  /** The bundled catalogue, parsed. It says which chip an instance has, and exposes implausible prices. */
  catalog?: object;
  /** Called with the share done, rising from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** One price. An up-front fee is already spread over the term's hours. */
export interface ImportedOffer extends Offer {
  provider: string;
  instance: string;
  accelerator: string;
  accelerators: number;
  usd_per_node_hour: number;
}

export interface ImportedServer {
  provider: string;
  accelerator: string;
  accelerators: number;
  usd_per_node: number;
}

/** Rows left out for one reason. `where` names the first few of `count`. */
export interface Skipped {
  where: string;
  reason: string;
  count: number;
}

export interface ImportedPrices {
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

export interface ImportedUsage {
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
  skipped: Skipped[];
  notes: string[];
}

/** The text is decoded but not checked: that is the engine's work. */
export interface ImportedScenario {
  kind: "scenario";
  text: string;
}

/** Import again with `{[option]: choice.value}`. With no choices, the answer is free text. */
export interface Question {
  option: keyof Answers;
  prompt: string;
  choices: { value: string; label: string }[];
}

export interface Refused {
  kind: "refused";
  format?: string;
  /** `path` is a place in the file, such as "line 4" or a key, or empty for the whole file. */
  errors: { path: string; message: string }[];
  question?: Question;
}

export type Imported = ImportedPrices | ImportedModel | ImportedUsage | ImportedScenario | Refused;

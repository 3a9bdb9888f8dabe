// The catalogue's format, as docs/prices.md describes it. An unknown number is left out, never zero.

export type Basis = "listed" | "derived" | "estimate" | "yours";
export type Purchase = "on_demand" | "spot" | "commitment" | "capacity_block";

export interface Provenance {
  /** A key of the catalogue's `sources`, or else plain text. */
  source?: string;
  as_of?: string;
  basis?: Basis;
  note?: string;
}

export interface Accelerator extends Provenance {
  id: string;
  name?: string;
  vendor?: string;
  kind?: string;
  family?: string;
  software?: string;
  bf16_tflops?: number;
  fp8_tflops?: number;
  memory_gb?: number;
  memory_gb_per_s?: number;
  scaleup_gb_per_s?: number;
  scaleup_domain?: number;
  tdp_w?: number;
  per_node?: number;
  network_gbps?: number;
}

export interface Offer extends Provenance {
  region: string;
  purchase: Purchase;
  term_months?: number;
  flexible?: boolean;
  plan?: string;
  usd_per_node_hour?: number;
  upfront_usd_per_node?: number;
  volume_rates?: [fromNodes: number, usdPerNodeHour: number][];
  min_nodes?: number;
  floor?: boolean;
  marketplace?: boolean;
}

export interface Instance {
  provider: string;
  name: string;
  accelerator: string;
  accelerators: number;
  network_gbps?: number;
  scaleup_gb_per_s?: number;
  scaleup_domain?: number;
  standalone?: boolean;
  slice_nodes?: number;
  offers: Offer[];
}

/** Beside these, it has the keys of a scenario's architecture. */
export interface Model extends Provenance {
  id: string;
  name?: string;
  /** Among the most hosted today, so it is listed first. */
  current?: boolean;
  causal?: boolean;
}

export interface ApiProvider {
  id: string;
  name: string;
  /** The provider whose bill it is on, if that is another. */
  billed_by?: string;
}

export interface Figure extends Provenance {
  id: string;
  label?: string;
  unit?: string;
  value?: number;
  steps?: [from: number, value: number][];
  low?: number;
  high?: number;
  /** In place of a value, for an assumption that is one of several named choices. */
  choice?: string;
}

/** The bundled catalogue, one of its files, or a scenario's own `catalog`. */
export interface Catalog {
  as_of?: string;
  /** The release in which each speed model last changed. A link from before it loses that model's constants. */
  speed_releases?: { training?: number; serving?: number };
  credits?: string[];
  sources?: Record<string, string>;
  areas?: Record<string, string>;
  accelerators?: Accelerator[];
  instances?: Instance[];
  models?: Model[];
  api_providers?: ApiProvider[];
  figures?: Figure[];
}

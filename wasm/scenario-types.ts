/** A scenario, as types. */
import type {
  ArchitectureInput,
  ConstraintsInput,
  FinanceInput,
  OptionInput,
  WorkloadInput,
} from "./inputs.generated.ts";

/** A model's shape as an answer gives it. Programs written against release 1 read it as a record of sizes and flags. */
export type Architecture = Record<string, number | boolean> & ArchitectureInput;

/** A catalogue name, `{parameters}`, or an architecture. */
export type ModelSpec = string | Record<string, number | boolean> | ArchitectureInput;

export interface DemandLevel {
  accelerators: number;
  share: number;
}

/** Open to any key. `TrainingInput` and its like type each one. */
export interface Workload {
  kind: WorkloadInput["kind"];
  model?: ModelSpec;
  demand?: DemandLevel[];
  /** Accelerators in use, hour by hour. It is folded into at most 64 levels. */
  demand_series?: number[];
  /** A portfolio's. */
  parts?: WorkPart[];
  [key: string]: unknown;
}

export interface WorkPart extends Workload {
  id: string;
}

/** An order of a plan that the user has settled. */
export interface FixedOrder {
  source: string;
  month: number;
  nodes: number;
}

/** An option without its id, as in a hybrid. It is open to any key: `CloudInput` and its like type each one. */
export interface OptionSpec {
  kind: OptionInput["kind"];
  base?: OptionSpec;
  burst?: OptionSpec;
  sources?: OptionSpec[];
  orders?: FixedOrder[];
  resale_curve?: { month: number; share: number }[];
  [key: string]: unknown;
}

export interface Option extends OptionSpec {
  /** Any text without a dot or a comma. */
  id: string;
  label?: string;
}

export interface Range {
  low: number;
  high: number;
  /** `lognormal`, the default, takes them as its 10th and 90th percentiles. */
  shape?: "uniform" | "lognormal";
}

/** How money is shown. Keys and values stay US dollars. */
export interface Currency {
  /** As in ISO 4217: `EUR`. */
  code: string;
  per_usd: number;
  /** The date of the rate. */
  as_of?: string;
}

/** Entries in the format of `pricing/`, laid over the bundled ones. */
export interface CatalogPatch {
  as_of?: string;
  accelerators?: object[];
  instances?: object[];
  models?: object[];
  figures?: object[];
}

/** A scenario that is put together at run time. To have every field checked, write it as a `ScenarioInput`. */
export interface Scenario {
  version: 1;
  title?: string;
  assume?: "typical" | "nothing";
  workload: Workload;
  options: Option[];
  /** Option inputs that belong to the whole job, stated once. */
  every_option?: Record<string, number | string | boolean>;
  // biome-ignore lint/suspicious/noExplicitAny: released programs read its members as numbers, and two are now lists.
  finance?: Record<string, any>;
  currency?: Currency;
  constraints?: Record<string, number | string | boolean>;
  ranges?: Record<string, Range>;
  seed?: number;
  /** The user's own prices, chips and servers. */
  catalog?: CatalogPatch;
  /** The prices and assumptions that a link was made with. Remove it to re-price. */
  pinned?: CatalogPatch & { release?: number };
}

/** A scenario that need name no option. */
export type OpenScenario = Omit<Scenario, "options"> & { options?: Option[] };

/** A scenario with every field typed, and closed to unknown keys. It can be given wherever a `Scenario` can. */
export interface ScenarioInput extends Scenario {
  workload: WorkloadInput;
  options: (OptionInput & { id: string })[];
  finance?: FinanceInput;
  constraints?: ConstraintsInput;
}

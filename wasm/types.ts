/** The engine's JSON, as types. Money is US dollars, shares are fractions of 1, and a month is 730 hours. */
import type * as Answers from "./answers.generated.ts";
import type { CatalogPatch, ModelSpec, OpenScenario, Scenario } from "./scenario-types.ts";

export type * from "./answers.generated.ts";
export type * from "./inputs.generated.ts";
export type * from "./scenario-types.ts";

export type Answer<T> = T | Answers.Faults;

/** The input that an analysis moves. */
export interface Lever {
  input: string;
  /** The same input of other options, which take the same value. */
  with?: string[];
}

export type ThroughputAnswer =
  Answers.NoThroughput | (Answers.TrainingThroughput & Partial<Answers.TrainingDetail>) | Answers.ServingThroughput;

/** Programs written against release 1 may read an option's odds as a record of figures, which `typical` is not. */
export type Simulation = Omit<Answers.Simulation, "options"> & {
  options: (Answers.Odds & Record<string, string | number | null | undefined>)[];
};

/** Lines over the same values of x. Null is a gap. */
export interface DrawnLines {
  x: number[];
  series: { id: string; y: (number | null)[] }[];
}

/** A document as an object, or as the text of its file. */
export type Given<T> = T | string;

/** Every method but `call` is `call(verb, document, arguments)`; `breakEven` is the verb "break-even", and so on. */
export interface Engine {
  call(verb: string, document: unknown, args?: object): unknown;
  describe(): Answers.Description;
  schema(): object;
  evaluate(scenario: Given<Scenario>, args?: { inputs?: boolean }): Answer<Answers.Result>;
  rank(scenario: Given<Scenario>, args?: { brief?: boolean }): Answer<Answers.Result>;
  /** The scenario's own options, which may be absent, and then a shortlist of the best dependable offers. */
  recommend(scenario: Given<OpenScenario>, args?: { inputs?: boolean }): Answer<Answers.Result>;
  /** With `after`, its previous answer, it goes on through further `values` and answers the whole sweep so far. */
  sweep(
    scenario: Given<Scenario>,
    args: Lever & ({ from: number; to: number; steps: number } | { values: number[]; after?: Answers.Sweep }),
  ): Answer<Answers.Sweep>;
  breakEven(scenario: Given<Scenario>, args: Lever & { between: [string, string] }): Answer<Answers.BreakEven>;
  simulate(scenario: Given<Scenario>, args: { draws: number }): Answer<Simulation>;
  sensitivity(scenario: Given<Scenario>): Answer<Answers.Sensitivity>;
  insights(scenario: Given<Scenario>): Answer<Answers.Insights>;
  map(
    scenario: Given<Scenario>,
    args: { x_input: string; x_with?: string[]; x: number[]; y_input: string; y_with?: string[]; y: number[] },
  ): Answer<Answers.WinnerMap>;
  /** Training: cost against days over fleet sizes. `allowed` is false past the deadline or the budget. */
  fleets(scenario: Given<Scenario>): Answer<Answers.Fleets>;
  servingCurves(scenario: Given<Scenario>): Answer<Answers.ServingCurves>;
  /** The scenario for a link: what it uses of the catalogue goes into `pinned`, and a series becomes levels. */
  pin(scenario: Given<Scenario>): Answer<Scenario>;
  /** The `capacity` scenario of running a training job so often on one of its options. */
  repeat(scenario: Given<Scenario>, args: { option: string; runs_per_year: number }): Answer<Scenario>;
  /** A plan beside all on demand, all committed and all owned; and its regret if demand or rents move. */
  reviewPlan(scenario: Given<Scenario>, args: { option: string }): Answer<Answers.PlanReview>;
  /** Where drawn lines cross. */
  crossings(lines: Given<DrawnLines>): Answer<Answers.LineCrossings>;
  /** One patch from several, later over earlier. */
  mergeCatalogs(patches: Given<CatalogPatch[]>): Answer<CatalogPatch>;
  /** A string here is a catalogue name. With `context`, it adds what one sequence of so many tokens keeps. */
  model(model: ModelSpec, args?: { context?: number }): Answer<Answers.ModelFacts>;
  throughput(queries: Given<object[]>): Answer<ThroughputAnswer[]>;
  /** The size of the wasm heap, for benchmarks. */
  memoryBytes(): number;
}

/**
 * Which options are the user's own and which the market's. It is all in each option's `suggested`, so that Undo, a
 * link and a file keep it: true for one from the shortlist, and false on every option of a fixed comparison.
 */
import { optionIdOf } from "../../wasm/paths.ts";
import type { Option, OptionSpec, Result, Scenario } from "../../wasm/types.ts";

export const isSuggested = (option: OptionSpec) => option.suggested === true;

export const followsMarket = ({ options }: Scenario) => !options.some(({ suggested }) => suggested === false);

export const asOwn = ({ suggested: _, ...option }: Option): Option => option as Option;

const withOptions = (scenario: Scenario, change: (option: Option) => Option): Scenario => ({
  ...scenario,
  options: scenario.options.map(change),
});

export const withOptionsFixed = (scenario: Scenario) =>
  withOptions(scenario, (option) => ({ ...option, suggested: false }));

export const withOptionsFreed = (scenario: Scenario) => withOptions(scenario, asOwn);

/** What the market is asked, so that the last shortlist has no say in the next. A cluster needs an option for its size. */
export function withoutSuggested(scenario: Scenario): Scenario {
  const options = scenario.options.filter((option) => !isSuggested(option));
  return options.length === 0 && scenario.workload.kind === "run" ? scenario : { ...scenario, options };
}

/** What is bought and from whom, wherever it stands and whatever has been typed over it. */
export function productOf({ kind, instance, purchase, accelerator, provider }: OptionSpec): string {
  return JSON.stringify([kind, instance ?? accelerator ?? provider, purchase]);
}

/** The scenario with the engine's shortlist in place of its suggested options. Those that stay keep their places. */
export function withShortlist(scenario: Scenario, { options }: Result, unwanted: ReadonlySet<string> = new Set()) {
  const present = new Map(scenario.options.map((option) => [option.id, option]));
  const shortlist = options
    .flatMap(({ id, spec }): Option[] => (spec && isSuggested(spec) ? [{ id, ...spec }] : []))
    .filter((option) => present.has(option.id) || !unwanted.has(productOf(option)));
  const newcomers = shortlist.filter(({ id }) => !present.has(id));
  const placed = scenario.options.flatMap((option) =>
    isSuggested(option) ? (shortlist.find(({ id }) => id === option.id) ?? newcomers.shift() ?? []) : option,
  );
  return { ...scenario, options: [...placed, ...newcomers] } satisfies Scenario;
}

/** The edited scenario, in which each suggested option that the edit touched, copied or ordered from is the user's own. */
export function withEditsOwned(before: Scenario, after: Scenario, editedPath = ""): Scenario {
  if (!followsMarket(before) && after.options.length !== before.options.length) return withOptionsFixed(after);
  const stated = ({ options, ranges = {}, workload }: Scenario, id: string) => {
    const option = options.find((each) => each.id === id);
    // A cluster's size is part of the question, and passes from the first option to the rest.
    const sizeFollows = workload.kind === "run" && editedPath !== "" && optionIdOf(editedPath) !== id;
    const ownRanges = Object.entries(ranges).filter(([path]) => optionIdOf(path) === id);
    return JSON.stringify([sizeFollows ? { ...option, nodes: undefined } : option, ownRanges]);
  };
  const ordered = after.options.flatMap(({ orders }) =>
    Array.isArray(orders) ? orders.map((one) => one?.source) : [],
  );
  const touched = (option: Option) =>
    isSuggested(option) && (ordered.includes(option.id) || stated(before, option.id) !== stated(after, option.id));
  return after.options.some(touched) ? withOptions(after, (each) => (touched(each) ? asOwn(each) : each)) : after;
}

/** Inputs that stand for one figure in several options, and so take one value. */

import { withoutRanges, withRange, withValue } from "../../wasm/paths.ts";
import type { Range, Result, Scenario } from "../../wasm/types.ts";

/** What makes two options the same machine, bought in the same way. */
const MACHINE_KEYS = ["kind", "accelerator", "provider", "instance", "region", "purchase", "term_months", "flexible"];

/**
 * The same input in each mix whose base or burst is this option's machine at this option's figure. They change
 * together, or the mix would keep the old figure and win unfairly.
 */
export function copiesOf(scenario: Scenario, path: string): string[] {
  const [head, id, key, deeper] = path.split(".");
  const original = scenario.options.find((option) => option.id === id);
  if (head !== "options" || !original || !key || deeper || key === "label" || key === "nodes") return [];
  const isCopy = (part: Record<string, unknown>) =>
    [...MACHINE_KEYS, key].every((name) => JSON.stringify(part[name]) === JSON.stringify(original[name]));
  return scenario.options.flatMap((mix) =>
    (["base", "burst"] as const).flatMap((role) => {
      const part = mix[role];
      return part && isCopy(part) ? `options.${mix.id}.${role}.${key}` : [];
    }),
  );
}

/** The size of a cluster: the nodes of its first option, then those of every other of that size. */
export function clusterSizePaths({ workload, options }: Scenario): string[] {
  if (workload?.kind !== "run") return [];
  return options.filter(({ nodes }) => nodes === options[0].nodes).map(({ id }) => `options.${id}.nodes`);
}

/** The other inputs that a slider, a chart or a map moves along with this one. */
export function linkedTo(scenario: Scenario, path: string): string[] {
  const [first, ...others] = clusterSizePaths(scenario);
  return path === first ? others : copiesOf(scenario, path);
}

/** The scenario after typing `values`. An input that is given a value of its own does not follow a link. */
export function withInputs(
  scenario: Scenario,
  values: Record<string, unknown>,
  linksOf: (path: string) => string[],
  range?: Range,
): Scenario {
  const given = Object.entries(values);
  const following = given.flatMap(([path, value]) => linksOf(path).map((linked) => [linked, value] as const));
  return [...following, ...given].reduce(
    (next, [path, value]) => withRange(withValue(withoutRanges(next, path), path, value), path, range),
    scenario,
  );
}

export const linksIn = ({ scenario, result: { inputs = {} } }: { scenario: Scenario; result: Result }, path: string) =>
  linkedTo(scenario, path).filter((other) => inputs[other] || !inputs[path]);

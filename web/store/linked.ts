/** Inputs that stand for one figure in several options, and so take one value. */

import { keyOf, parentOf, partOf, valueAt, withoutRanges, withRange, withValue } from "../../wasm/paths.ts";
import type { Range, Result, Scenario } from "../../wasm/types.ts";

/** The other inputs that take the same value as this one, as the engine lists them. */
export function linksIn({ scenario, result }: { scenario: Scenario; result: Result }, path: string): string[] {
  const { inputs = {} } = result;
  if (keyOf(path) !== "resale_curve") return inputs[path]?.linked ?? [];
  // The engine lists no curve among its inputs, so an equal curve follows wherever the option's other inputs do.
  const siblings = Object.keys(inputs).filter((other) => parentOf(other) === parentOf(path));
  const copies = new Set(siblings.flatMap((other) => inputs[other].linked ?? []).map(parentOf));
  const curve = (at: string) => JSON.stringify(valueAt(scenario, at));
  return [...copies]
    .map((parent) => `${parent}.resale_curve`)
    .filter((copy) => partOf(copy) && curve(copy) === curve(path));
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

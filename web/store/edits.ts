/** Which inputs the user has changed, and what each goes back to. */

import { valueAt, withRange, withValue } from "../../wasm/paths.ts";
import type { Scenario } from "../../wasm/types.ts";
import { OPENING_EXAMPLES } from "./examples.ts";
import { editOnce, faults, fieldAt, scenario, startingPoint, tab } from "./store.ts";

/** A scenario with no starting point borrows the example's value, but only for an input that must have one. */
function startingValue(path: string): unknown {
  if (startingPoint.value) return valueAt(startingPoint.value, path);
  const needed = path.startsWith("workload.") && !fieldAt(path)?.when_empty;
  return needed ? valueAt(OPENING_EXAMPLES[tab.value], path) : undefined;
}

const startingRange = (path: string) => startingPoint.value?.ranges?.[path];

export function isEdited(path: string): boolean {
  const own = valueAt(scenario.value, path);
  if (scenario.value.ranges?.[path] !== startingRange(path)) return true;
  return (own !== undefined || startingPoint.value !== undefined) && own !== startingValue(path);
}

export function resetInputs(paths: string[]): void {
  const reset = (before: Scenario, path: string) =>
    withRange(withValue(before, path, startingValue(path)), path, startingRange(path));
  editOnce((current) => paths.reduce(reset, current), paths);
}

/** A range's faults belong beside the input that it was typed into. */
export const faultPath = (path: string) => path.replace(/^ranges\.(.+?)(\.(low|high|shape))?$/, "$1");

export const faultAt = (path: string) => faults.value.find((fault) => faultPath(fault.path) === path)?.message;

/** Which inputs the user has changed, and what each goes back to. */
import { OPENING_EXAMPLES } from "../examples/examples.ts";
import { valueAt } from "../state/paths.ts";
import { faults, fieldAt, scenario, setInputs, startingExample, tab } from "../state/store.ts";

/** The example's value. A scenario from elsewhere borrows one only for a workload input that must have a value. */
function startingValue(path: string): unknown {
  if (startingExample.value) return valueAt(startingExample.value.scenario, path);
  const needed = path.startsWith("workload.") && !fieldAt(path)?.when_empty;
  return needed ? valueAt(OPENING_EXAMPLES[tab.value], path) : undefined;
}

export function isEdited(path: string): boolean {
  const own = valueAt(scenario.value, path);
  if (scenario.value.ranges?.[path]) return true;
  return (own !== undefined || startingExample.value !== undefined) && own !== startingValue(path);
}

export const resetInputs = (paths: string[]) =>
  setInputs(Object.fromEntries(paths.map((path) => [path, startingValue(path)])));

/** A range's faults belong beside the input that it was typed into. */
export const faultPath = (path: string) => path.replace(/^ranges\.(.+?)(\.(low|high|shape))?$/, "$1");

export const faultAt = (path: string) => faults.value.find((fault) => faultPath(fault.path) === path)?.message;

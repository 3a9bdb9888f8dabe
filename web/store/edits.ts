/** Changing inputs and options, and what each input goes back to. */

import { batch } from "@preact/signals";
import { freshId, valueAt, withRange, withValue } from "../../wasm/paths.ts";
import type { OptionSpec, Range, Scenario } from "../../wasm/types.ts";
import { OPENING_EXAMPLES } from "./examples.ts";
import { linksIn, withInputs } from "./linked.ts";
import { fieldAt } from "./names.ts";
import { answered, edit, editInProgress, faults, result, scenario, setDraft, startingPoint, tab } from "./session.ts";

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

/** The other inputs that take the same value as this one. */
export const linksOf = (path: string) => linksIn({ scenario: answered.value, result: result.value }, path);

interface How {
  /** The value stands for this range. Without one, any earlier range goes, since it described the old value. */
  range?: Range;
  /** The path of the box or slider in use. Changes made in it one after another are undone as one. */
  control?: string;
}

/** The links when the typing began: on its way to 16, a size of 1 must not gather the options that have one node. */
let linksInUse = new Map<string, string[]>();

/** Every control and button sets inputs through this, with their links. Undefined puts the default back. */
export function setInputs(values: Record<string, unknown>, { range, control }: How = {}): void {
  const paths = Object.keys(values);
  if (!control || control !== editInProgress()) linksInUse = new Map(paths.map((path) => [path, linksOf(path)]));
  const links = (path: string) => linksInUse.get(path) ?? linksOf(path);
  batch(() => {
    edit((current) => withInputs(current, values, links, range), control);
    for (const path of [...(control ? [control] : paths), ...paths.flatMap(links)]) setDraft(path, undefined);
  });
}

export function resetInput(path: string): void {
  const paths = [path, ...linksOf(path)];
  const reset = (before: Scenario, each: string) =>
    withRange(withValue(before, each, startingValue(each)), each, startingRange(each));
  batch(() => {
    edit((current) => paths.reduce(reset, current));
    for (const each of paths) setDraft(each, undefined);
  });
}

/** A cluster is priced at a stated size and speed, so a new option starts from those of the first. */
function sizedLikeOthers(current: Scenario): Partial<OptionSpec> {
  if (current.workload.kind !== "run") return {};
  return { nodes: current.options[0]?.nodes ?? 1 };
}

/** Adds an option to the comparison and returns its id. */
export function addOption(spec: OptionSpec): string {
  const current = scenario.peek();
  const id = freshId(current, String(spec.id ?? spec.instance ?? spec.kind));
  edit(() => ({ ...current, options: [...current.options, { ...sizedLikeOthers(current), ...spec, id }] }));
  return id;
}

export const removeOption = (id: string) => setInputs({ [`options.${id}`]: undefined });

/** A range's faults belong beside the input that it was typed into. */
export const faultPath = (path: string) => path.replace(/^ranges\.(.+?)(\.(low|high|shape))?$/, "$1");

export const faultAt = (path: string) => faults.value.find((fault) => faultPath(fault.path) === path)?.message;

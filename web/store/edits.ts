/** Changing inputs and options, and what each input goes back to. */

import { batch } from "@preact/signals";
import { freshId, keyOf, optionIdOf, valueAt, withRange, withValue } from "../../wasm/paths.ts";
import type { Fault, OptionSpec, Range, Scenario } from "../../wasm/types.ts";
import { limitProblem } from "../ui/reading.ts";
import { nodesToMatch } from "./cluster-size.ts";
import { OPENING_EXAMPLES } from "./examples.ts";
import { linksIn, withInputs } from "./linked.ts";
import { withoutOutdatedSpeeds } from "./measured.ts";
import { description, fieldAt } from "./names.ts";
import { answered, edit, editInProgress, faults, result, scenario, setDraft, startingPoint, tab } from "./session.ts";
import { VOLUMES } from "./traffic-shapes.ts";

/** A scenario with no starting point borrows the example's value, but only for an input that must have one. */
function startingValue(path: string): unknown {
  if (startingPoint.value) return valueAt(startingPoint.value, path);
  const needed = path.startsWith("workload.") && !fieldAt(path)?.when_empty;
  return needed ? valueAt(OPENING_EXAMPLES[tab.value], path) : undefined;
}

const startingRange = (path: string) => startingPoint.value?.ranges?.[path];

const NAMES_THE_OFFER = /^(provider|instance|region|purchase|term_months|flexible|marketplace|accelerator|suggested)$/;

/** It came with an option that was picked or suggested, and nobody typed it. */
export function cameWithOption(path: string): boolean {
  const id = optionIdOf(path);
  if (!id) return false;
  const suggested = valueAt(scenario.value, `options.${id}.suggested`) === true;
  const picked = !startingPoint.value?.options.some((option) => option.id === id);
  return suggested || (picked && NAMES_THE_OFFER.test(keyOf(path)));
}

const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

export function isEdited(path: string): boolean {
  const own = valueAt(scenario.value, path);
  if (differ(scenario.value.ranges?.[path], startingRange(path))) return true;
  if (cameWithOption(path)) return false;
  return (own !== undefined || startingPoint.value !== undefined) && differ(own, startingValue(path));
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
    edit((current) => withoutOutdatedSpeeds(current, withInputs(current, values, links, range)), control);
    for (const path of [...(control ? [control] : paths), ...paths.flatMap(links)]) setDraft(path, undefined);
  });
}

export function resetInput(path: string): void {
  // Traffic may have begun in another unit.
  const paths = VOLUMES.includes(path) ? VOLUMES : [path, ...linksOf(path)];
  const reset = (before: Scenario, each: string) =>
    withRange(withValue(before, each, startingValue(each)), each, startingRange(each));
  batch(() => {
    edit((current) => withoutOutdatedSpeeds(current, paths.reduce(reset, current)));
    for (const each of paths) setDraft(each, undefined);
  });
}

/** A cluster is priced at a stated size, so a new option starts with as many chips as the first. */
export function withOption(current: Scenario, spec: OptionSpec): Scenario {
  const id = freshId(current, String(spec.id ?? spec.instance ?? spec.kind));
  const size = current.workload.kind === "run" && { nodes: nodesToMatch(spec, current.options[0], current) };
  return { ...current, options: [...current.options, { ...size, ...spec, id }] };
}

export const mostOptions = () => description.value.limits.options ?? Infinity;

export const isFull = () => scenario.value.options.length >= mostOptions();

/** Adds an option to the comparison and returns its id, or nothing if the comparison is full. */
export function addOption(spec: OptionSpec): string | undefined {
  if (isFull()) return undefined;
  edit((current) => withOption(current, spec));
  return scenario.peek().options.at(-1)?.id;
}

export const removeOption = (id: string) => setInputs({ [`options.${id}`]: undefined });

/** A range's faults belong beside the input that it was typed into. */
export const faultPath = (path: string) => path.replace(/^ranges\.(.+?)(\.(low|high|shape))?$/, "$1");

/** A fault's message, for a place where its input has just been named. */
export function withoutLabel({ path, message }: Fault): string {
  const field = fieldAt(faultPath(path));
  if (!field || !message.startsWith(`${field.label} `)) return message;
  const value = valueAt(scenario.peek(), path);
  return (typeof value === "number" && limitProblem(value, field)) || `It${message.slice(field.label.length)}`;
}

export function faultAt(path: string): string | undefined {
  const fault = faults.value.find((each) => faultPath(each.path) === path);
  return fault && withoutLabel(fault);
}

/** A measured speed is true of one model, method and precision on one machine, and goes when any of them changes. */
import { computed, signal } from "@preact/signals";
import { optionIdOf, valueAt, withoutRanges, withValue } from "../../wasm/paths.ts";
import type { Scenario } from "../../wasm/types.ts";
import { scenario, tab, timesReplaced } from "./session.ts";
import { isSuggested } from "./suggested.ts";

const SPEEDS = ["tokens_per_s_per_accelerator", "mfu"];

const setUpOf = (of: Scenario, option: string) =>
  JSON.stringify([
    of.workload.model,
    of.workload.method ?? "pretrain",
    valueAt(of, `${option}.precision`) ?? of.workload.precision ?? "bf16",
    valueAt(of, `${option}.instance`),
    valueAt(of, `${option}.accelerator`),
  ]);

const place = () => `${timesReplaced.value} ${tab.value}`;
const cleared = signal<{ place: string; speeds: Record<string, unknown> }>({ place: "", speeds: {} });

/** The speeds that were last cleared from the open scenario, by path, until they are given again. */
export const clearedSpeeds = computed(() => {
  const lacking = (path: string) =>
    valueAt(scenario.value, path) === undefined && scenario.value.options.some(({ id }) => id === optionIdOf(path));
  return Object.entries(cleared.value.place === place() ? cleared.value.speeds : {}).filter(([path]) => lacking(path));
});

/** `after`, without the speeds that were measured on something else. */
export function withoutOutdatedSpeeds(before: Scenario, after: Scenario): Scenario {
  const outdated = after.options
    // A suggested option only borrows a speed, and is about to be chosen afresh.
    .filter((option) => !isSuggested(option))
    .flatMap(({ id }) => ["", ".base", ".burst"].map((part) => `options.${id}${part}`))
    .filter((option) => setUpOf(before, option) !== setUpOf(after, option))
    .flatMap((option) => SPEEDS.map((key) => `${option}.${key}`))
    .filter((path) => valueAt(after, path) !== undefined && valueAt(after, path) === valueAt(before, path));
  if (outdated.length === 0) return after;
  cleared.value = { place: place(), speeds: Object.fromEntries(outdated.map((path) => [path, valueAt(after, path)])) };
  return outdated.reduce((rest, path) => withValue(withoutRanges(rest, path), path, undefined), after);
}

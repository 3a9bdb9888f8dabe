/** Each option keeps one colour for as long as it exists. */
import { computed } from "@preact/signals";
import type { WorkloadKind } from "../../wasm/types.ts";
import { computedList } from "./computed-list.ts";
import { result, scenario, tab } from "./session.ts";

const COLOURS = 8;

/** Those that were there keep their places in the palette. A newcomer takes back its old one if free, or else the least used. */
export function assignColours(ids: string[], before: Map<string, number>, ever: Map<string, number>) {
  const now = new Map([...before].filter(([id]) => ids.includes(id)));
  const newcomers = ids.filter((id) => !now.has(id));
  for (const id of [...newcomers.filter((each) => ever.has(each)), ...newcomers.filter((each) => !ever.has(each))]) {
    const uses = Array.from({ length: COLOURS }, (_, place) => [...now.values()].filter((at) => at === place).length);
    const old = ever.get(id);
    now.set(id, old !== undefined && uses[old] === 0 ? old : uses.indexOf(Math.min(...uses)));
  }
  return now;
}

const optionIds = computedList(() => [
  ...new Set([...scenario.value.options, ...result.value.options].map(({ id }) => id)),
]);

const given: Partial<Record<WorkloadKind, { now: Map<string, number>; ever: Map<string, number> }>> = {};

const places = computed(() => {
  const { now: before = new Map(), ever = new Map() } = given[tab.value] ?? {};
  const now = assignColours(optionIds.value, before, ever);
  given[tab.value] = { now, ever: new Map([...ever, ...now]) };
  return now;
});

/** A CSS colour that follows the theme. */
export function colourOf(id: string): string {
  const place = places.value.get(id);
  return place === undefined ? "var(--muted)" : `var(--option-${place + 1})`;
}

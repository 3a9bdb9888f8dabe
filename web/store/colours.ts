/** Each option keeps one colour for as long as it exists. */
import { computed } from "@preact/signals";
import type { WorkloadKind } from "../../wasm/types.ts";
import { computedList } from "./computed-list.ts";
import { result, scenario, tab } from "./session.ts";

const COLOURS = 8;

/** Those that were there keep their places. A newcomer takes back its old one if that is free, or the least used. */
function assignColours(ids: string[], before: Map<string, number>, ever: Map<string, number>) {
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

/** The places in the palette of the scenario's options, from 1. Like the view, it follows the link in the fragment. */
const COLOURS_IN_ADDRESS = /\?colours=([1-8]+)/;

/** Colours go by position when a link is opened, so the address names them only where they no longer do. */
export function withColours(address: string): string {
  const held = scenario.peek().options.map(({ id }) => places.peek().get(id) ?? 0);
  const byPosition = held.every((place, position) => place === position % COLOURS);
  return byPosition || !address.includes("#")
    ? address
    : `${address}?colours=${held.map((place) => place + 1).join("")}`;
}

/** To be called before anything is drawn. */
export function restoreColours(hash: string): void {
  const named = COLOURS_IN_ADDRESS.exec(hash)?.[1];
  const { options } = scenario.peek();
  if (named?.length !== options.length) return;
  const now = new Map(options.map(({ id }, position) => [id, Number(named[position]) - 1]));
  given[tab.peek()] = { now, ever: now };
}

/** The work on screen, in the forms in which it travels. */
import { signal } from "@preact/signals";
import type { Scenario } from "../../wasm/types.ts";
import { OPENING_EXAMPLES } from "../examples/examples.ts";
import { answered, engine, result, scenario, scenarios, tab } from "../state/store.ts";
import { encodeLink } from "./link.ts";
import { pinForLink, type Shared } from "./shared.ts";

export const forLink = () => pinForLink(engine(), answered.value, result.value);

export function otherTabs(): Scenario[] {
  return Object.values(scenarios.value).filter(
    (other) => other.workload.kind !== tab.value && other !== OPENING_EXAMPLES[other.workload.kind],
  );
}

/** Everything, even an input that the engine refuses: all tabs, and all imported prices. */
export function forFile(link = forLink()): Shared {
  const whole = { ...scenario.value, pinned: link.scenario.pinned };
  const figures = scenario.value === answered.value ? link : {};
  return { ...figures, scenario: whole, others: otherTabs() };
}

export const isHosted = () => /^https?:$/.test(location.protocol);

export const pageAddress = () => location.href.split("#")[0];

/** Where the author says that a page opened from disk will be published. */
export const hostedAt = signal("");

/** Throws if the scenario is too large for a link. */
export const linkTo = (shared: Shared, address = pageAddress()) => `${address}#${encodeLink(shared)}`;

/** A link that works on other computers, if there can be one. */
export function publicLink(): string | null {
  try {
    return isHosted() ? linkTo(forLink()) : null;
  } catch {
    return null;
  }
}

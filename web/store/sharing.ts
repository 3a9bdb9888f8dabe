/** The work on screen, in the forms in which it travels. */

import { signal } from "@preact/signals";
import { tabOf } from "../../wasm/paths.ts";
import { encodeLink } from "../../wasm/share/link.ts";
import { pinForLink, type Shared } from "../../wasm/share/shared.ts";
import type { Scenario } from "../../wasm/types.ts";
import { baselines } from "./baseline.ts";
import { pin } from "./evaluation.ts";
import { OPENING_EXAMPLES } from "./examples.ts";
import { answered, result, scenario, scenarios, tab } from "./session.ts";

export const forLink = () => pinForLink({ pin }, answered.value, result.value);

export function otherTabs(): Scenario[] {
  return Object.values(scenarios.value).filter(
    (other) => tabOf(other.workload) !== tab.value && other !== OPENING_EXAMPLES[tabOf(other.workload)],
  );
}

/** A baseline on the same prices as the open scenario must stay on them, or it would show a change that nobody made. */
function baselinesFor({ pinned }: Scenario): Scenario[] {
  const text = (held: Scenario) => JSON.stringify(held.pinned);
  const onSamePrices = (held: Scenario) => tabOf(held.workload) === tab.value && text(held) === text(scenario.value);
  return baselines.value.map((held) => (onSamePrices(held) ? { ...held, pinned } : held));
}

/** Everything, even an input that the engine refuses: all tabs, and all imported prices. */
export function forFile(link = forLink()): Shared {
  const whole = { ...scenario.value, pinned: link.scenario.pinned };
  const figures = scenario.value === answered.value ? link : {};
  return { ...figures, scenario: whole, others: otherTabs(), baselines: baselinesFor(whole) };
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

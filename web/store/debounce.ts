/** The analysis views wait for a pause in a drag, which leaves each frame to the verdict and the main chart. */
import { effect, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { withoutRanges, withValue } from "../../wasm/paths.ts";
import type { Scenario } from "../../wasm/types.ts";
import { type Analyses, type Analysis, useAnalysis } from "./analysis.ts";
import { answered, scenario } from "./session.ts";

const PAUSE_MS = 100;

export const inputIsChanging = signal(false);

/** A slider is being held. */
export const sliding = signal(false);

const outline = ({ workload, options }: Scenario) => JSON.stringify([workload?.kind, options.map(({ id }) => id)]);

let previous: Scenario | undefined;
effect(() => {
  const before = previous;
  previous = scenario.value;
  inputIsChanging.value = before !== undefined && outline(before) === outline(previous);
  const timer = setTimeout(() => {
    inputIsChanging.value = false;
  }, PAUSE_MS);
  return () => clearTimeout(timer);
});

/** An imported catalogue can be large, so it is compared by identity and the rest by content. */
function differ(a: Scenario, b: Scenario, apartFrom: string[]): boolean {
  const rest = ({ catalog: _, pinned: __, ...given }: Scenario) =>
    JSON.stringify(apartFrom.reduce((left, path) => withValue(withoutRanges(left, path), path, undefined), given));
  return a.catalog !== b.catalog || a.pinned !== b.pinned || rest(a) !== rest(b);
}

/** The answered scenario as it was at the last pause. A change to one of the `varied` inputs is not followed. */
export function useDebouncedScenario(varied: string[] = []): { scenario: Scenario; behind: boolean } {
  const now = answered.value;
  const held = useRef(now);
  const behind = held.current !== now && (varied.length === 0 || differ(held.current, now, varied));
  if (behind && !inputIsChanging.value) held.current = now;
  return { scenario: held.current, behind: behind && held.current !== now };
}

/** An analysis that sets the inputs in `varied` itself stays current when only those change. */
export function useDebouncedAnalysis<Verb extends keyof Analyses>(
  verb: Verb,
  args: object = {},
  { varied, enabled = true }: { varied?: string[]; enabled?: boolean } = {},
): Analysis<Analyses[Verb]> {
  const debounced = useDebouncedScenario(varied);
  const analysis = useAnalysis(verb, args, { scenario: debounced.scenario, enabled });
  return enabled && debounced.behind ? { ...analysis, pending: true, error: undefined } : analysis;
}

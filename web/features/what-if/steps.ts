/** The way from one scenario to another, a change at a time. */

import { valueAt, withValue } from "../../../wasm/paths.ts";
import type { OptionSpec, Scenario } from "../../../wasm/types.ts";

export interface Step {
  path: string;
  before: unknown;
  after: unknown;
  /** With this change and all those before it. */
  scenario: Scenario;
}

/** These name the thing bought. Changing one changes others with it, so the option then counts as one change. */
const IDENTITY = ["kind", "provider", "instance", "region", "purchase", "accelerator"];

const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

const keysIn = (a: object | undefined, b: object | undefined) => Object.keys({ ...a, ...b });

function optionPaths(path: string, before: OptionSpec | undefined, after: OptionSpec | undefined): string[] {
  if (!before || !after || IDENTITY.some((key) => before[key] !== after[key])) return [path];
  return keysIn(before, after).flatMap((key) => {
    if (key === "base" || key === "burst") return optionPaths(`${path}.${key}`, before[key], after[key]);
    return key === "label" ? [] : `${path}.${key}`;
  });
}

export function stepsBetween(baseline: Scenario, present: Scenario): Step[] {
  const ids = new Set([...baseline.options, ...present.options].map(({ id }) => id));
  const optionAt = (scenario: Scenario, id: string) => scenario.options.find((option) => option.id === id);
  const paths = [
    ...["catalog", "pinned", "assume"],
    ...(["workload", "finance", "constraints"] as const).flatMap((part) =>
      keysIn(baseline[part], present[part]).map((key) => `${part}.${key}`),
    ),
    ...[...ids].flatMap((id) => optionPaths(`options.${id}`, optionAt(baseline, id), optionAt(present, id))),
  ];
  // Ranges move no total, and one on an option that a step removes would be an error.
  let scenario = withValue(baseline, "ranges", undefined);
  return paths.flatMap((path) => {
    const [before, after] = [valueAt(baseline, path), valueAt(present, path)];
    if (!differ(before, after)) return [];
    const added = present.options.find(({ id }) => path === `options.${id}` && before === undefined);
    scenario = added ? { ...scenario, options: [...scenario.options, added] } : withValue(scenario, path, after);
    return { path, before, after, scenario };
  });
}

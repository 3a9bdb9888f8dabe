/** The way from one scenario to another, as edits that could be typed into the form one at a time. */
import { valueAt, withValue } from "../../../wasm/paths.ts";
import type { OptionSpec, Result, Scenario } from "../../../wasm/types.ts";
import { linksIn, withInputs } from "../../store/linked.ts";

export interface Edit {
  path: string;
  before: unknown;
  after: unknown;
}

/** Edits that the engine accepts only together share a step. */
export interface Step {
  edits: Edit[];
  /** With these edits and all those before them. */
  scenario: Scenario;
  result: Result;
}

export interface BaselineComparison {
  start: Result;
  steps: Step[];
}

/** These name the thing bought. Where several change, another thing was picked, and that is one edit. */
const IDENTITY = ["provider", "instance", "region", "purchase", "accelerator"];

const keysIn = (a: object | undefined, b: object | undefined) => Object.keys({ ...a, ...b });

function optionPaths(path: string, before: OptionSpec | undefined, after: OptionSpec | undefined): string[] {
  if (!before || !after || before.kind !== after.kind) return [path];
  if (IDENTITY.filter((key) => before[key] !== after[key]).length > 1) return [path];
  return keysIn(before, after).flatMap((key) => {
    if (key === "base" || key === "burst") return optionPaths(`${path}.${key}`, before[key], after[key]);
    return key === "label" ? [] : `${path}.${key}`;
  });
}

/** Mixes come last, since their parts may follow an edit to another option. */
function pathsToCompare(from: Scenario, to: Scenario): string[] {
  const options = [...from.options, ...to.options].sort(
    (a, b) => Number(a.kind === "hybrid") - Number(b.kind === "hybrid"),
  );
  const optionIn = (scenario: Scenario, id: string) => scenario.options.find((option) => option.id === id);
  return [
    ...["catalog", "pinned", "assume"],
    ...(["workload", "finance", "constraints"] as const).flatMap((part) =>
      keysIn(from[part], to[part]).map((key) => `${part}.${key}`),
    ),
    ...[...new Set(options.map(({ id }) => id))].flatMap((id) =>
      optionPaths(`options.${id}`, optionIn(from, id), optionIn(to, id)),
    ),
  ];
}

function nextEdit(from: Scenario, to: Scenario): Edit | undefined {
  return pathsToCompare(from, to)
    .map((path) => ({ path, before: valueAt(from, path), after: valueAt(to, path) }))
    .find(({ before, after }) => before !== after && JSON.stringify(before) !== JSON.stringify(after));
}

/** `evaluate` answers with `inputs`, and rejects what the engine refuses. */
export async function compareWithBaseline(
  baseline: Scenario,
  present: Scenario,
  evaluate: (scenario: Scenario) => Promise<Result>,
): Promise<BaselineComparison> {
  // Ranges move no total, and one on an option that a step removes would be an error.
  let scenario = withValue(baseline, "ranges", undefined);
  const start = await evaluate(scenario);
  const steps: Step[] = [];
  const made = new Set<string>();
  let edits: Edit[] = [];
  for (let edit = nextEdit(scenario, present); edit; edit = nextEdit(scenario, present)) {
    const { path, before, after } = edit;
    const accepted = steps.at(-1) ?? { scenario, result: start };
    const links = linksIn(accepted, path).filter((linked) => !made.has(linked));
    const added = present.options.find(({ id }) => path === `options.${id}` && before === undefined);
    scenario = added
      ? { ...scenario, options: [...scenario.options, added] }
      : withInputs(scenario, { [path]: after }, () => links);
    made.add(path);
    edits.push(edit);
    try {
      steps.push({ edits, scenario, result: await evaluate(scenario) });
      edits = [];
    } catch (refusal) {
      if (!nextEdit(scenario, present)) throw refusal;
    }
  }
  return { start, steps };
}

/** Turning work into parts of a plan. Nothing here changes its arguments. */
import { freshId } from "../../wasm/paths.ts";
import type { Field, Option, Result, Scenario, Workload } from "../../wasm/types.ts";
import { asOwn, isSuggested, productOf } from "./suggested.ts";

const HOURS_IN_MONTH = 730;
const USUAL_MONTHS = 24;

const NAMES: Record<string, string> = { capacity: "research", inference: "serving", training: "training" };

type Entries = Record<string, unknown>;

const keeping = <Kept extends Entries>(entries: Kept, wanted: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(entries).filter(([key]) => wanted(key))) as Kept;

const fieldOf = (fields: Field[], scope: string, key: string) =>
  fields.find((field) => field.scope === scope && field.key === key);

/** The inputs that a part may have, and the others. */
function split(workload: Workload, fields: Field[]): [part: Workload, whole: Entries] {
  const ofTheWhole = (key: string) => fieldOf(fields, "workload", key)?.whole_work_only === true;
  const lasts = (key: string) => fieldOf(fields, "workload", key)?.workloads.includes("portfolio") === true;
  return [keeping(workload, (key) => !ofTheWhole(key)), keeping(workload, (key) => ofTheWhole(key) && lasts(key))];
}

function withPlanOption(scenario: Scenario): Scenario {
  if (scenario.options.some(({ kind }) => kind === "plan")) return scenario;
  return { ...scenario, options: [{ id: freshId(scenario, "plan"), kind: "plan" }, ...scenario.options] };
}

/** Buy or rent's one demand becomes the first part, and its ranges go with it. */
function asPortfolio(scenario: Scenario, fields: Field[]): Scenario {
  if (scenario.workload.kind === "portfolio") return scenario;
  const [part, whole] = split(scenario.workload, fields);
  const id = "standing";
  const moved = (path: string) =>
    path.startsWith("workload.") && path.slice("workload.".length) in part ? path.replace(".", `.parts.${id}.`) : path;
  const ranges = Object.entries(scenario.ranges ?? {}).map(([path, range]) => [moved(path), range]);
  return withPlanOption({
    ...scenario,
    ...(scenario.ranges && { ranges: Object.fromEntries(ranges) }),
    workload: { kind: "portfolio", ...whole, parts: [{ ...part, id }] },
  });
}

/** The horizon grows to hold the part. */
export function withPart(scenario: Scenario, part: Workload, fields: Field[]): Scenario {
  const { workload, ...rest } = asPortfolio(scenario, fields);
  const parts = workload.parts ?? [];
  const id = freshId({ options: parts }, NAMES[part.kind]);
  const months = Math.max(Number(workload.months ?? USUAL_MONTHS), Number(part.end_month ?? 0));
  return { ...rest, workload: { ...workload, months, parts: [...parts, { ...part, id }] } };
}

export const NEW_PARTS: Record<string, Workload> = {
  "Standing demand": { kind: "capacity", accelerator: "h100", accelerators: 64, demand_shape: "office_hours" },
  Serving: {
    kind: "inference",
    model: "llama3-70b",
    precision: "fp8",
    input_len: 2000,
    output_len: 400,
    requests_per_second: 20,
  },
  "A training run": { kind: "training", model: "llama3-8b", tokens: 1e12, end_month: 3 },
};

const SPEED_KEYS = ["tokens_per_s_per_accelerator", "work_ratio"];

/** The user's own speeds belong to this work alone, so they move from its options to the part. */
function speedsIn({ options }: Scenario, result: Result): Entries {
  const speeds = options.flatMap((option) => {
    const chip = result.options.find(({ id }) => id === option.id)?.accelerator;
    const speed = SPEED_KEYS.map((key) => option[key]).find(Boolean);
    return chip && speed ? [[chip, speed]] : [];
  });
  return speeds.length > 0 ? { speeds: Object.fromEntries(speeds) } : {};
}

/** A job gets the whole months that its limit allows, or else those that its winner takes. */
function partFor(from: Scenario, result: Result, fields: Field[]): Workload {
  const { workload } = from;
  const winner = result.options.find(({ id }) => id === (result.decision.winner ?? result.decision.order[0]));
  const fleet = winner?.status === "ok" ? winner : undefined;
  const monthsIn = (days: unknown) => Math.ceil((Number(days ?? 90) * 24) / HOURS_IN_MONTH);
  if (workload.kind === "run") {
    const months = monthsIn(fleet?.days);
    const utilization = Math.max(0.001, Number((((fleet?.days ?? 0) * 24) / (months * HOURS_IN_MONTH)).toPrecision(3)));
    return {
      kind: "capacity",
      accelerator: fleet?.accelerator,
      accelerators: fleet?.accelerators,
      utilization,
      end_month: months,
    };
  }
  const days = workload.finish_by_days ?? workload.deadline_days ?? fleet?.finish_day;
  return {
    ...split(workload, fields)[0],
    ...(workload.kind === "training" && { end_month: monthsIn(days) }),
    ...speedsIn(from, result),
  };
}

/** With its prices and terms, but not the size or the speed that it had for other work. */
function asSource(option: Option, fields: Field[]): Option {
  const holds = (key: string) =>
    (key !== "nodes" || option.already_owned === true) &&
    ![...SPEED_KEYS, "speed_factor"].includes(key) &&
    (fieldOf(fields, "option", key)?.workloads.includes("portfolio") ?? true);
  return keeping(asOwn(option), holds);
}

function withSources(into: Scenario, from: Scenario, winner: string | null, fields: Field[]): Scenario {
  const sameOffer = (one: Option, other: Option) =>
    productOf(one) === productOf(other) && one.term_months === other.term_months && one.label === other.label;
  let options = into.options.filter((option) => !isSuggested(option));
  for (const option of from.options) {
    const machines = option.kind === "cloud" || option.kind === "owned";
    if (!machines || (isSuggested(option) && option.id !== winner)) continue;
    const twin = options.find((other) => sameOffer(option, other));
    const source = asSource(option, fields);
    if (twin) options = options.map((other) => (other === twin ? { ...source, ...twin } : other));
    else
      options = [
        ...options,
        { ...source, id: options.some(({ id }) => id === option.id) ? freshId({ options }, option.id) : option.id },
      ];
  }
  return { ...into, options };
}

/**
 * `from` as a part of the plan `into`, or of a new one. Its prices, constraints and chips go with it; where both state
 * the same thing, the plan's stands. The two catalogues are left for the caller to merge.
 */
export function addedToPlan(from: Scenario, result: Result, into: Scenario | undefined, fields: Field[]): Scenario {
  const { egress_gb: _, ...whole } = split(from.workload, fields)[1];
  const settings = keeping({ ...from }, (key) => ["version", "assume", "seed", "currency", "pinned"].includes(key));
  const start = into ?? { ...settings, workload: { kind: "portfolio", ...whole, parts: [] }, options: [] };
  const plan = withPlanOption(withPart(start, partFor(from, result, fields), fields));
  const merged = (["constraints", "finance", "every_option"] as const).flatMap((key) =>
    from[key] ? [[key, { ...from[key], ...plan[key] }]] : [],
  );
  return withSources({ ...plan, ...Object.fromEntries(merged) }, from, result.decision.winner, fields);
}

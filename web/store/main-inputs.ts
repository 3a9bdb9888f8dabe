import { keyOf } from "../../wasm/paths.ts";
import type { Option, OptionResult, Scenario, Workload } from "../../wasm/types.ts";
import { catalog, chipOf } from "./catalog.ts";
import { computedList } from "./computed-list.ts";
import { answered, drafts, result, tab, timesReplaced } from "./session.ts";
import { VOLUMES } from "./traffic-shapes.ts";

const pathOf = (option: { id: string } | undefined, key: string) => option && `options.${option.id}.${key}`;

function hasNoListPrice(option: Option): boolean {
  const instance = catalog.value.instances.find(({ name }) => name === option.instance);
  return instance?.offers?.every((offer) => offer.usd_per_node_hour === undefined) ?? false;
}

export const LIMITS = ["workload.budget_usd", "workload.finish_by_days", "workload.deadline_days"];

/** An emptied limit keeps its box, until another is set. */
function limitOf(workload: Workload, shown: string[]): string {
  const stated = LIMITS.filter((path) => workload[keyOf(path)] !== undefined);
  const kept = shown.find((path) => (stated.length > 0 ? stated : LIMITS).includes(path));
  return kept ?? stated[0] ?? LIMITS[1];
}

/** The engine lists only the inputs that apply, and a resolution applies only to images. */
function amountOfTraining(workload: Workload): string[] {
  if (!result.value.inputs?.["workload.resolution"]) return ["workload.tokens"];
  return [workload.image_steps === undefined ? "workload.images" : "workload.image_steps", "workload.resolution"];
}

function candidates({ workload, options }: Scenario, answers: OptionResult[], shown: string[]): (string | undefined)[] {
  const rented = options.filter((option) => option.kind === "cloud");
  const owned = options.find((option) => option.kind === "owned");
  const spot = rented.find((option) => option.purchase === "spot");
  const leastKnown = answers.find((option) => option.accelerator && chipOf(option.accelerator)?.software !== "cuda");
  const price = pathOf(
    rented.find(hasNoListPrice) ?? rented.find((option) => option.id !== leastKnown?.id) ?? rented[0],
    "usd_per_node_hour",
  );
  switch (workload.kind) {
    case "training":
      return [
        ...amountOfTraining(workload),
        limitOf(workload, shown),
        pathOf(leastKnown ?? options[0], "tokens_per_s_per_accelerator"),
        price,
      ];
    case "capacity":
      return [
        ...(workload.demand || workload.demand_series ? [] : ["workload.accelerators"]),
        ...(workload.demand || workload.demand_series || (workload.demand_shape ?? "steady") !== "steady"
          ? []
          : ["workload.utilization"]),
        "workload.months",
        pathOf(owned, owned?.financing === "lease" ? "lease_usd_per_node_month" : "usd_per_node") ?? price,
      ];
    case "portfolio": {
      const growing = (Array.isArray(workload.parts) ? workload.parts : []).find(
        (part) => part?.growth_per_month !== undefined,
      );
      return [growing && `workload.parts.${growing.id}.growth_per_month`, "workload.months", price];
    }
    case "inference":
      return [
        VOLUMES.find((path) => workload[keyOf(path)] != null) ?? VOLUMES[0],
        "workload.input_len",
        "workload.output_len",
        workload.latency_percentile === undefined ? "workload.tpot_ms" : "workload.ttft_ms",
      ];
    default:
      return [
        workload.steps === undefined ? "workload.hours" : "workload.steps",
        "workload.data_gb",
        "workload.egress_gb",
        pathOf(spot, "hours_between_interruptions") ?? price,
      ];
  }
}

let last = { place: "", paths: [] as string[] };

/** Paths of numeric inputs, at most five. They stay as they are while one is being typed into. */
export const mainInputs = computedList(() => {
  const place = `${timesReplaced.value} ${tab.value}`;
  const shown = last.place === place ? last.paths : [];
  const isBeingTyped = (path: string) => drafts.value[path] && !drafts.value[path].problem;
  if (shown.some(isBeingTyped)) return shown;
  const paths = candidates(answered.value, result.value.options, shown).filter((path) => path !== undefined);
  last = { place, paths: result.value.options.length > 0 ? [...new Set(paths)] : [] };
  return last.paths;
});

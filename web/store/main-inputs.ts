import type { Option, OptionResult, Scenario } from "../../wasm/types.ts";
import { catalog, chipOf } from "./catalog.ts";
import { computedList } from "./computed-list.ts";
import { answered, result } from "./session.ts";

const pathOf = (option: { id: string } | undefined, key: string) => option && `options.${option.id}.${key}`;

function hasNoListPrice(option: Option): boolean {
  const instance = catalog.value.instances.find(({ name }) => name === option.instance);
  return instance?.offers?.every((offer) => offer.usd_per_node_hour === undefined) ?? false;
}

function candidates({ workload, options }: Scenario, answers: OptionResult[]): (string | undefined)[] {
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
        "workload.tokens",
        workload.budget_usd === undefined ? "workload.deadline_days" : "workload.budget_usd",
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
        pathOf(owned, "usd_per_node") ?? price,
      ];
    case "inference":
      return ["workload.requests_per_second", "workload.input_len", "workload.output_len", "workload.tpot_ms"];
    default:
      return [
        workload.steps === undefined ? "workload.hours" : "workload.steps",
        "workload.data_gb",
        "workload.egress_gb",
        pathOf(spot, "hours_between_interruptions") ?? price,
      ];
  }
}

/** Paths of numeric inputs, at most five. */
export const mainInputs = computedList(() => {
  const paths = candidates(answered.value, result.value.options).filter((path) => path !== undefined);
  return result.value.options.length > 0 ? [...new Set(paths)] : [];
});

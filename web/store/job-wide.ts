/** Costs that belong to the job and not to a seller. They are asked once, and the engine gives them to every option. */
import { keyOf, optionIdOf } from "../../wasm/paths.ts";
import { result } from "./session.ts";

export const EVERY_OPTION = "every_option";

/** How much of a service the job uses. What each seller charges for it stays with the option. */
export const JOB_WIDE_KEYS = [
  "managed_uplift",
  "support_plan",
  "contingency_share",
  "setup_hours",
  "shared_fs_gb_per_node",
  "disk_gb_per_node",
  "snapshot_gb",
  "checkpoints_kept",
  "object_writes",
  "object_reads",
  "cross_zone_gb",
  "cross_region_gb",
  "nat_gateways",
  "nat_gb",
  "endpoints",
  "endpoint_gb",
  "log_gb_per_node_day",
  "metrics_per_node",
  "usd_per_engineer_year",
];

export const isJobWide = (path: string) => path.startsWith(`${EVERY_OPTION}.`);

/** What the options take when nobody gives a figure, if they all take the same. */
export function usualInput(path: string) {
  const taken = Object.entries(result.value.inputs ?? {})
    .filter(([other, { origin }]) => keyOf(other) === keyOf(path) && optionIdOf(other) && origin !== "yours")
    .map(([, input]) => input);
  return new Set(taken.map(({ value }) => value)).size === 1 ? taken[0] : undefined;
}

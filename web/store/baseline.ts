/** The scenario that each tab has pinned, to compare later changes with. */

import { signal } from "@preact/signals";
import { tabOf } from "../../wasm/paths.ts";
import type { Scenario, WorkloadKind } from "../../wasm/types.ts";

export const baselines = signal<Scenario[]>([]);

export const baselineOf = (kind: WorkloadKind) => baselines.value.find(({ workload }) => tabOf(workload) === kind);

export function unpinBaseline(kind: WorkloadKind): void {
  baselines.value = baselines.value.filter(({ workload }) => tabOf(workload) !== kind);
}

export function pinBaseline(scenario: Scenario): void {
  baselines.value = [
    ...baselines.value.filter(({ workload }) => tabOf(workload) !== tabOf(scenario.workload)),
    scenario,
  ];
}

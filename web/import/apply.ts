/** What each kind of import does to a scenario. Nothing here changes its arguments. */
import { type ImportedServer, mergeCatalog } from "../../pricing/import/index.ts";
import type { CatalogPatch, DemandLevel, ModelSpec, OptionSpec, Scenario } from "../../wasm/types.ts";

export function withCatalog(scenario: Scenario, catalog: CatalogPatch): Scenario {
  return { ...scenario, catalog: mergeCatalog(scenario.catalog, catalog) };
}

export function withModel(scenario: Scenario, model: ModelSpec): Scenario {
  return { ...scenario, workload: { ...scenario.workload, model } };
}

export function withDemand(scenario: Scenario, demand: DemandLevel[]): Scenario {
  const otherDemand = ["accelerators", "utilization", "demand_shape", "demand_series"];
  const kept = Object.entries(scenario.workload).filter(([key]) => !otherDemand.includes(key));
  return { ...scenario, workload: { ...Object.fromEntries(kept), kind: "capacity", demand } };
}

export function serverOption({ provider, accelerator, accelerators, usd_per_node }: ImportedServer, chip: string) {
  const label = `${chip}, bought from ${provider}`;
  return { kind: "owned", label, accelerator, accelerators_per_node: accelerators, usd_per_node } satisfies OptionSpec;
}

/** What each kind of import does to a scenario. Nothing here changes its arguments. */

import { type ImportedModel, type ImportedServer, mergeCatalog } from "../../../pricing/import/index.ts";
import { withoutRanges, withValue } from "../../../wasm/paths.ts";
import type { CatalogPatch, DemandLevel, OptionSpec, Scenario } from "../../../wasm/types.ts";

/** The last merge. The trial and each tab ask for the same one, and sharing it keeps 20,000 prices in one copy. */
let merge: { own?: CatalogPatch; added?: CatalogPatch; merged?: CatalogPatch } = {};

export function withCatalog(scenario: Scenario, added: CatalogPatch): Scenario {
  const own = scenario.catalog;
  if (merge.own !== own || merge.added !== added) merge = { own, added, merged: mergeCatalog(own, added) };
  return { ...scenario, catalog: merge.merged };
}

/** It joins the scenario's own catalogue, which keeps its name and lets it be chosen again. */
export function withModel(
  scenario: Scenario,
  { name, architecture }: Pick<ImportedModel, "name" | "architecture">,
): Scenario {
  // No listed model's id begins so, and none is replaced.
  const id = `your-${name.toLowerCase().slice(0, 100).trim()}`;
  const listed = withCatalog(scenario, { models: [{ id, name: name.slice(0, 100), ...architecture }] });
  return withValue(withoutRanges(listed, "workload.model"), "workload.model", id);
}

export function withDemand(scenario: Scenario, demand: DemandLevel[]): Scenario {
  const otherDemand = ["accelerators", "utilization", "demand_shape", "demand_series"].map((key) => `workload.${key}`);
  const cleared = otherDemand.reduce((next, path) => withValue(withoutRanges(next, path), path, undefined), scenario);
  return { ...cleared, workload: { ...cleared.workload, kind: "capacity", demand } };
}

export function serverOption({ provider, accelerator, accelerators, usd_per_node }: ImportedServer, chip: string) {
  const label = `${chip}, bought from ${provider}`;
  return { kind: "owned", label, accelerator, accelerators_per_node: accelerators, usd_per_node } satisfies OptionSpec;
}

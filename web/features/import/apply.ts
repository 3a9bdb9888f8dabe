/** What each kind of import does to a scenario. Nothing here changes its arguments. */

import { mergeCatalog } from "../../../pricing/import/merge.ts";
import { hourlyAfterUpfront } from "../../../pricing/import/spread.ts";
import type { ImportedModel, ImportedOffer, ImportedServer, ImportedTraffic } from "../../../pricing/import/types.ts";
import { freshId, withoutRanges, withValue } from "../../../wasm/paths.ts";
import type { CatalogPatch, DemandLevel, OptionSpec, Scenario } from "../../../wasm/types.ts";

const MOST_PEAK = 100;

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

/** Sets some of the workload's inputs, or removes them, along with any range on each. */
function withWorkload(scenario: Scenario, values: Record<string, unknown>): Scenario {
  return Object.entries(values).reduce(
    (next, [key, value]) => withValue(withoutRanges(next, `workload.${key}`), `workload.${key}`, value),
    scenario,
  );
}

const without = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, undefined]));

export function withDemand(scenario: Scenario, demand: DemandLevel[], growth_per_month?: number): Scenario {
  const { parts } = scenario.workload;
  if (parts) {
    // A plan's other parts stay, and lend this one the chip that demand is counted in.
    const accelerator = parts.find((part) => part.accelerator)?.accelerator ?? "h100";
    const part = { kind: "capacity", accelerator, demand, ...(growth_per_month && { growth_per_month }) };
    const ids = { ...scenario, options: parts.map(({ id }) => ({ id, kind: "plan" as const })) };
    return withValue(scenario, "workload.parts", [...parts, { id: freshId(ids, "usage"), ...part }]);
  }
  const growth = growth_per_month !== undefined && { growth_per_year: undefined, growth_per_month };
  return withWorkload(scenario, {
    ...without("accelerators", "utilization", "demand_shape", "demand_series"),
    demand,
    ...growth,
  });
}

export function withTraffic(scenario: Scenario, traffic: ImportedTraffic): Scenario {
  const peak_to_average = Math.min(MOST_PEAK, Number(traffic.peak_to_average.toFixed(2)));
  const shape = scenario.workload.traffic_shape;
  return withWorkload(scenario, {
    ...without("tokens_per_day", "tokens_per_month"),
    requests_per_second: Number(traffic.requests_per_second.toPrecision(4)),
    input_len: Math.max(1, Math.round(traffic.input_len)),
    output_len: Math.max(1, Math.round(traffic.output_len)),
    traffic_shape: shape === "flat" ? undefined : shape,
    peak_to_average,
  });
}

/** A quote stands by itself: it changes no list price, and no other option borrows from it. */
export function quoteOption(offer: ImportedOffer, label: string, network_gbps?: number): OptionSpec {
  const { provider, accelerator, accelerators, purchase, term_months, upfront_usd_per_node, as_of, fees } = offer;
  const machine = { accelerator, accelerators_per_node: accelerators, network_gbps };
  const terms = { purchase, term_months, usd_per_node_hour: hourlyAfterUpfront(offer), upfront_usd_per_node, ...fees };
  return stated({ kind: "cloud", label, provider, quoted_on: as_of, ...machine, ...terms });
}

export function serverOption(server: ImportedServer, chip: string): OptionSpec {
  const { provider, accelerator, accelerators, usd_per_node, lease_usd_per_node_month, lease_months, one_time_usd } =
    server;
  const label = `${chip}, ${lease_months ? "leased" : "bought"} from ${provider}`;
  const price = lease_months ? { financing: "lease", lease_usd_per_node_month, lease_months } : { usd_per_node };
  const quoted_on = server.as_of ?? "undated";
  return stated({
    kind: "owned",
    label,
    quoted_on,
    accelerator,
    accelerators_per_node: accelerators,
    ...price,
    one_time_usd,
  });
}

const stated = (option: OptionSpec) =>
  Object.fromEntries(Object.entries(option).filter(([, value]) => value !== undefined)) as OptionSpec;

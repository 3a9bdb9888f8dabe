/** The catalogue, for lists to pick from. Prices in an answer always come from the engine. */
import { computed, signal } from "@preact/signals";
import { mergeCatalog } from "../../pricing/import/merge.ts";
import type * as Pricing from "../../pricing/types.ts";
import { isRecord } from "../../wasm/share/shared.ts";
import type { OptionSpec } from "../../wasm/types.ts";
import { scenario } from "./session.ts";

const LISTS = ["accelerators", "instances", "models", "figures"] as const;
type Lists = (typeof LISTS)[number];

/** An entry or an offer is `yours` if it comes from the scenario's own `catalog`. */
export type Catalog = Required<Omit<Pricing.Catalog, Lists>> & {
  [Key in Lists]: (Required<Pricing.Catalog>[Key][number] & { yours?: boolean })[];
};

export const catalogText = signal("{}");

export const bundledCatalog = computed((): Catalog => {
  const empty = { as_of: "", credits: [], sources: {}, areas: {}, api_providers: [] };
  return { ...empty, accelerators: [], instances: [], models: [], figures: [], ...JSON.parse(catalogText.value) };
});

const own = computed(() => scenario.value.catalog);

/** The lists may be edited by hand, and the engine reports their faults. */
function marked(list: unknown): object[] {
  const entries = Array.isArray(list) ? list.filter(isRecord) : [];
  return entries.map((entry) => ({
    ...entry,
    yours: true,
    ...("offers" in entry && { offers: marked(entry.offers) }),
  }));
}

/** The user's entries laid over the bundled ones, as the engine lays them. */
export const catalog = computed((): Catalog => {
  const [bundled, added] = [bundledCatalog.value, own.value];
  if (!added) return bundled;
  const lists = Object.fromEntries(LISTS.map((key) => [key, marked(added[key])]));
  return { ...bundled, ...mergeCatalog(bundled, lists) } as Catalog;
});

export const chipOf = (id: unknown) => catalog.value.accelerators.find((chip) => chip.id === id);

export const chipName = (id: unknown) => chipOf(id)?.name ?? String(id ?? "");

export const apiSellerName = (id: string) => catalog.value.api_providers.find((seller) => seller.id === id)?.name ?? id;

/** The ids of the providers that list a price for this model. */
export const apiSellersOf = (model: unknown) =>
  catalog.value.figures.flatMap(({ id }) =>
    String(id).startsWith(`api/${model}/`) && id.endsWith("/input") ? id.split("/")[2] : [],
  );

export function offerOption(provider: string, instance: string, offer: Pricing.Offer): OptionSpec {
  const { region, purchase, term_months, flexible, marketplace } = offer;
  const stated = Object.entries({ term_months, flexible, marketplace }).filter(([, value]) => value);
  return { kind: "cloud", provider, instance, region, purchase, ...Object.fromEntries(stated) };
}

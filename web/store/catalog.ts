/** The catalogue, for lists to pick from. Prices in an answer always come from the engine. */
import { computed, signal } from "@preact/signals";
import type * as Pricing from "../../pricing/types.ts";
import type { OptionSpec } from "../../wasm/types.ts";
import { scenario } from "./session.ts";

type Lists = "accelerators" | "instances" | "models" | "figures";

/** An entry is `yours` if it comes from the scenario's own `catalog`. */
export type Catalog = Required<Omit<Pricing.Catalog, Lists>> & {
  [Key in Lists]: (Required<Pricing.Catalog>[Key][number] & { yours?: boolean })[];
};

export const catalogText = signal("{}");

export const bundledCatalog = computed((): Catalog => {
  const empty = { as_of: "", credits: [], sources: {}, areas: {} };
  return { ...empty, accelerators: [], instances: [], models: [], figures: [], ...JSON.parse(catalogText.value) };
});

const own = computed(() => scenario.value.catalog);

/** The user's entries, then the bundled ones. */
export const catalog = computed((): Catalog => {
  const bundled = bundledCatalog.value;
  const joined = <Key extends Lists>(key: Key) => {
    const added = own.value?.[key];
    const marked = Array.isArray(added) ? added.map((entry) => ({ ...entry, yours: true })) : [];
    return [...marked, ...bundled[key]] as Catalog[Key];
  };
  return {
    ...bundled,
    accelerators: joined("accelerators"),
    instances: joined("instances"),
    models: joined("models"),
    figures: joined("figures"),
  };
});

export const chipOf = (id: unknown) => catalog.value.accelerators.find((chip) => chip.id === id);

export const chipName = (id: unknown) => chipOf(id)?.name ?? String(id ?? "");

export function offerOption(provider: string, instance: string, offer: Pricing.Offer): OptionSpec {
  const { region, purchase, term_months, flexible, marketplace } = offer;
  const stated = Object.entries({ term_months, flexible, marketplace }).filter(([, value]) => value);
  return { kind: "cloud", provider, instance, region, purchase, ...Object.fromEntries(stated) };
}

/** The catalogue, for lists to pick from. Prices in an answer always come from the engine. */
import { computed, signal } from "@preact/signals";
import type { Purchase } from "../../wasm/types.ts";
import { scenario } from "./session.ts";

interface Entry {
  source?: string;
  as_of?: string;
  /** It comes from the scenario's own `catalog`. */
  yours?: boolean;
}

export interface Chip extends Entry {
  id: string;
  name?: string;
  software?: string;
  memory_gb?: number;
}

export interface Offer extends Entry {
  region?: string;
  purchase: Purchase;
  term_months?: number;
  flexible?: boolean;
  marketplace?: boolean;
  floor?: boolean;
  usd_per_node_hour?: number;
}

export interface Instance extends Entry {
  provider?: string;
  name: string;
  accelerator?: string;
  accelerators?: number;
  offers?: Offer[];
}

export interface Catalog {
  as_of: string;
  credits: string[];
  sources: Record<string, string>;
  areas: Record<string, string>;
  accelerators: Chip[];
  instances: Instance[];
  models: (Entry & { id: string; name?: string })[];
  figures: (Entry & { id: string; label?: string; unit?: string; value?: number })[];
}

export const catalogText = signal("{}");

export const bundledCatalog = computed((): Catalog => {
  const empty = { as_of: "", credits: [], sources: {}, areas: {} };
  return { ...empty, accelerators: [], instances: [], models: [], figures: [], ...JSON.parse(catalogText.value) };
});

const own = computed(() => scenario.value.catalog);

/** The user's entries, then the bundled ones. */
export const catalog = computed((): Catalog => {
  const bundled = bundledCatalog.value;
  const joined = <Key extends "accelerators" | "instances" | "models" | "figures">(key: Key) => {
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

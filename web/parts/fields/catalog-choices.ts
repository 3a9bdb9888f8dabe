/** Lists for the inputs that name something in the catalogue. */

import { keyOf, parentOf, valueAt } from "../../../wasm/paths.ts";
import { placeName } from "../../store/places.ts";
import { apiSellerName, apiSellersOf, catalog, scenario, tab } from "../../store/store.ts";
import type { Choice } from "../../ui/select.tsx";

function named(entries: { id: string; name?: string; yours?: boolean }[]): Choice[] {
  const yoursFirst = entries.toSorted((a, b) => Number(b.yours ?? 0) - Number(a.yours ?? 0));
  return yoursFirst.map(({ id, name = id, yours }) => ({ value: id, label: yours ? `${name} (yours)` : name }));
}

function places(areas: Record<string, string>): Choice[] {
  const wide = [...new Set(Object.values(areas))].sort();
  return [
    ...wide.map((area) => ({ value: area, label: placeName(area) })),
    ...Object.keys(areas)
      .sort()
      .map((region) => ({ value: region, label: region })),
  ];
}

const MODEL_GROUPS = ["Yours", "Current models", "Other models"];

/** In the order of their groups. An encoder writes no reply, so it cannot be served by the token. */
export function modelChoices(): Choice[] {
  const models = catalog.value.models.filter(({ causal }) => causal !== false || tab.value !== "inference");
  const groupOf = ({ yours, current }: (typeof models)[number]) => MODEL_GROUPS[yours ? 0 : current ? 1 : 2];
  return MODEL_GROUPS.flatMap((group) =>
    named(models.filter((model) => groupOf(model) === group))
      .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }))
      .map((choice) => ({ ...choice, group })),
  );
}

/** An API takes its prices from a provider that lists the model, or from the user. */
function apiSellers(path: string): Choice[] | undefined {
  const listed = [...new Set(apiSellersOf(scenario.value.workload.model))];
  if (valueAt(scenario.value, `${parentOf(path)}.kind`) !== "api" || listed.length === 0) return undefined;
  const own = valueAt(scenario.value, path) ? [{ value: "", label: "Not set" }] : [];
  return [...own, ...listed.map((value) => ({ value, label: apiSellerName(value) }))];
}

export function catalogChoices(path: string): Choice[] | undefined {
  if (path === "constraints.region") return places(catalog.value.areas);
  if (keyOf(path) === "accelerator") return named(catalog.value.accelerators);
  if (keyOf(path).endsWith("model")) return modelChoices();
  return keyOf(path) === "provider" ? apiSellers(path) : undefined;
}

/** Lists for the inputs that name something in the catalogue. */

import { keyOf } from "../../../wasm/paths.ts";
import { placeName } from "../../store/places.ts";
import { catalog } from "../../store/store.ts";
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

export function catalogChoices(path: string): Choice[] | undefined {
  if (path === "constraints.region") return places(catalog.value.areas);
  if (keyOf(path) === "accelerator") return named(catalog.value.accelerators);
  if (keyOf(path).endsWith("model")) return named(catalog.value.models);
  return undefined;
}

import type { Catalog, Instance, Offer } from "../types.ts";

export function instanceKey(provider: string, name: string): string {
  return JSON.stringify([provider.toLowerCase(), name.toLowerCase()]);
}

/** What makes two offers of one instance the same offer. */
export function offerKey(offer: Offer): string {
  const { region, purchase, term_months = 0, flexible = false, marketplace = false } = offer;
  return JSON.stringify([String(region).toLowerCase(), purchase, term_months, flexible, marketplace]);
}

/** A scenario's catalogue may be edited by hand, and the engine reports its faults: none may throw here. */
function entries<T>(list: T[] | undefined): T[] {
  return Array.isArray(list) ? list.filter((entry) => typeof entry === "object" && entry !== null) : [];
}

function union<T>(a: T[] | undefined, b: T[] | undefined, key: (entry: T) => string, join = (_: T, next: T) => next) {
  const merged = new Map<string, T>();
  for (const entry of [...entries(a), ...entries(b)]) {
    const old = merged.get(key(entry));
    merged.set(key(entry), old ? join(old, entry) : entry);
  }
  return [...merged.values()];
}

/** Both catalogues, with `b` winning on the same offer, figure or model, and on each stated field of a chip. */
export function mergeCatalog(a: object | undefined, b: object | undefined): Catalog {
  const [first, second]: [Catalog, Catalog] = [a ?? {}, b ?? {}];
  const byId = ({ id }: { id: string }) => String(id).toLowerCase();
  const byName = ({ provider, name }: Instance) => instanceKey(String(provider), String(name));
  const merged: Catalog = {
    ...first,
    ...second,
    accelerators: union(first.accelerators, second.accelerators, byId, (old, next) => ({ ...old, ...next })),
    instances: union(first.instances, second.instances, byName, (old, next) =>
      // A price for another shape of node must not be carried over.
      old.accelerator === next.accelerator && old.accelerators === next.accelerators
        ? { ...old, ...next, offers: union(old.offers, next.offers, offerKey) }
        : next,
    ),
    models: union(first.models, second.models, byId),
    figures: union(first.figures, second.figures, byId),
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => !Array.isArray(value) || value.length > 0));
}

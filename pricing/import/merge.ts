// The engine's rule for laying one catalogue over another (core/catalog/overlay.hpp), for callers that have no engine.
import type { Accelerator, Catalog, Instance, Offer, Provenance } from "../types.ts";

const lower = (name: unknown) => String(name).toLowerCase();

export function instanceKey(provider: string, name: string): string {
  return JSON.stringify([lower(provider), lower(name)]);
}

/** What makes two offers of one instance the same offer. */
export function offerKey({ region, purchase, term_months, flexible, marketplace }: Offer): string {
  const kind = lower(purchase ?? "on_demand");
  const term = kind === "commitment" ? (term_months ?? 12) : 0;
  return JSON.stringify([lower(region ?? "any"), kind, term, flexible ?? false, marketplace ?? false]);
}

/** A scenario's catalogue may be edited by hand, and the engine reports its faults: none may throw here. */
function entries<T>(list: T[] | undefined): T[] {
  return Array.isArray(list) ? list.filter((entry) => typeof entry === "object" && entry !== null) : [];
}

function union<T>(list: T[], key: (entry: T) => string, join = (_: T, next: T) => next): T[] {
  const merged = new Map<string, T>();
  for (const entry of list) {
    const old = merged.get(key(entry));
    merged.set(key(entry), old ? join(old, entry) : entry);
  }
  return [...merged.values()];
}

function stated<T extends object>(entry: T): Partial<T> {
  const isStated = ([, value]: [string, unknown]) => value !== undefined && value !== null && value !== "";
  return Object.fromEntries(Object.entries(entry).filter(isStated)) as Partial<T>;
}

function joinChips({ source, as_of, basis, note, ...old }: Accelerator, next: Accelerator): Accelerator {
  return { ...next, ...old, ...stated(next) };
}

function joinInstances(old: Instance, next: Instance): Instance {
  const differs = (key: "accelerator" | "accelerators") =>
    old[key] && next[key] && lower(old[key]) !== lower(next[key]);
  // A price for another shape of node must not be carried over.
  const reshaped = next.offers.length > 0 && (differs("accelerator") || differs("accelerators"));
  // Every list of offers here is a copy, and one instance may come 20,000 times.
  const offers = reshaped ? [] : old.offers;
  for (const offer of next.offers) offers.push(offer);
  return { ...old, ...stated(next), provider: old.provider, name: old.name, offers };
}

/** A catalogue's lists, with the date and source written on each entry that would get another from `merged`. */
function listsOf(catalog: Catalog, merged: Catalog) {
  const keepOrigin = <T extends Provenance>(entry: T): T => {
    const cited = catalog.sources?.[entry.source ?? ""];
    const source = cited !== undefined && cited !== merged.sources?.[entry.source ?? ""] && { source: cited };
    const date = catalog.as_of !== merged.as_of && { as_of: entry.as_of ?? catalog.as_of ?? "" };
    return source || date ? { ...entry, ...source, ...date } : entry;
  };
  return {
    accelerators: entries(catalog.accelerators).map(keepOrigin),
    instances: entries(catalog.instances).map((each) => ({ ...each, offers: entries(each.offers).map(keepOrigin) })),
    models: entries(catalog.models).map(keepOrigin),
    figures: entries(catalog.figures).map(keepOrigin),
  };
}

/** Both catalogues, with `b` winning on the same offer, figure or model, and on each stated field of a machine. */
export function mergeCatalog(a: object | undefined, b: object | undefined): Catalog {
  const [first, second]: [Catalog, Catalog] = [a ?? {}, b ?? {}];
  const merged: Catalog = { ...first, ...second };
  if (first.sources && second.sources) merged.sources = { ...first.sources, ...second.sources };
  const [old, next] = [listsOf(first, merged), listsOf(second, merged)];
  const byId = ({ id }: { id: string }) => lower(id);
  const byName = ({ provider, name }: Instance) => instanceKey(provider, name);
  const keepSpelling = ({ region }: Offer, offer: Offer) => (region ? { ...offer, region } : offer);
  merged.accelerators = union([...old.accelerators, ...next.accelerators], byId, joinChips);
  merged.instances = union([...old.instances, ...next.instances], byName, joinInstances).map((instance) => ({
    ...instance,
    offers: union(instance.offers, offerKey, keepSpelling),
  }));
  merged.models = union([...old.models, ...next.models], byId);
  merged.figures = union([...old.figures, ...next.figures], byId);
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => !Array.isArray(value) || value.length > 0));
}

/** A saved page's address gains a link to one tab as it is used. Opening that address must lose none of the rest. */

import { instanceKey, mergeCatalog, offerKey } from "../../pricing/import/merge.ts";
import type { Catalog } from "../../pricing/types.ts";
import { tabOf } from "../paths.ts";
import type { Scenario } from "../types.ts";
import type { Shared } from "./shared.ts";

/** A scenario's own entries overrule its pinned ones, so those that the link has pinned are left out. */
function withoutPinned(own: Catalog, pinned: Catalog): Catalog {
  const ids = (list: { id: string }[] = []) => new Set(list.map(({ id }) => String(id).toLowerCase()));
  const without = <Entry extends { id: string }>(list: Entry[] = [], taken: Set<string>) =>
    list.filter(({ id }) => !taken.has(String(id).toLowerCase()));
  const offers = new Map(
    pinned.instances?.map(({ provider, name, offers }) => [instanceKey(provider, name), offers.map(offerKey)]),
  );
  return {
    ...own,
    accelerators: without(own.accelerators, ids(pinned.accelerators)),
    models: without(own.models, ids(pinned.models)),
    figures: without(own.figures, ids(pinned.figures)),
    instances: own.instances?.map((instance) => {
      const taken = offers.get(instanceKey(instance.provider, instance.name));
      return taken
        ? { ...instance, offers: instance.offers.filter((offer) => !taken.includes(offerKey(offer))) }
        : instance;
    }),
  };
}

/** A link carries only the imported prices in use. */
function withUnusedPrices(linked: Scenario, saved: Scenario | undefined): Scenario {
  if (!saved?.catalog) return linked;
  // Merging with nothing gives lists that are sound, whatever was written by hand.
  const unused = withoutPinned(mergeCatalog(saved.catalog, undefined), mergeCatalog(linked.pinned, undefined));
  return { ...linked, catalog: mergeCatalog(unused, linked.catalog) };
}

/** The link's scenario in its tab, and the file's work in the others. */
export function linkInFile(link: Shared, file: Shared): Shared {
  const tabs = [file.scenario, ...(file.others ?? [])];
  const replaced = tabs.find(({ workload }) => tabOf(workload) === tabOf(link.scenario.workload));
  return {
    ...link,
    scenario: withUnusedPrices(link.scenario, replaced),
    others: tabs.filter((tab) => tab !== replaced),
    baselines: file.baselines,
  };
}

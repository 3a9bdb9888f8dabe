import type { ImportedOffer } from "../import/index.ts";
import { instanceKey, offerKey } from "../import/merge.ts";
import { isSpotFloor } from "../import/price-list.ts";
import type { Instance, Offer } from "../types.ts";
import type { Feed } from "./feeds.ts";

/** The largest believable move, as a factor either way. Spot prices swing much further than list prices. */
const BELIEVABLE = { spot: 3, list: 1.5 };

export interface Outcome {
  kind: "changed" | "confirmed" | "held" | "missing" | "stale" | "new";
  instance: Instance;
  offer: Offer;
  from?: number;
  to?: number;
}

export interface Rules {
  today: string;
  acceptJumps: boolean;
}

function isJump({ purchase, usd_per_node_hour: from }: Offer, to: number): boolean {
  // A first price has nothing to be checked against.
  return !from || Math.max(to / from, from / to) > BELIEVABLE[purchase === "spot" ? "spot" : "list"];
}

function updateOffer(
  instance: Instance,
  offer: Offer,
  fresh: ImportedOffer,
  feed: Feed,
  rules: Rules,
): Outcome["kind"] {
  const as_of = feed.live ? rules.today : (fresh.as_of ?? "");
  const isDate = (text = "") => /^\d{4}/.test(text);
  if (!isDate(as_of) || (isDate(offer.as_of) && as_of < (offer.as_of ?? ""))) return "stale";
  const usd = fresh.usd_per_node_hour;
  if (isJump(offer, usd) && !rules.acceptJumps) return "held";
  // The catalogue rounds some prices, which is no change.
  const isSame = Math.abs(usd - (offer.usd_per_node_hour ?? 0)) <= 1e-4 * usd;
  if (!isSame) {
    const floor = offer.purchase === "spot" && isSpotFloor(instance.provider, usd, offer.region, instance.offers);
    const note = floor ? "Apparently the price floor, which is no sign of capacity." : fresh.note;
    Object.assign(offer, { usd_per_node_hour: usd, floor: floor || undefined, note });
  }
  Object.assign(offer, {
    source: feed.source[0],
    as_of,
    basis: offer.purchase === "commitment" ? "derived" : "listed",
  });
  return isSame ? "confirmed" : "changed";
}

/** What a feed lists for the catalogue's instances and the catalogue lacks, such as a new region. */
export function newOffers(instances: Instance[], found: ImportedOffer[]): Outcome[] {
  const byKey = new Map(instances.map((instance) => [instanceKey(instance.provider, instance.name), instance]));
  return found.flatMap((offer): Outcome[] => {
    const instance = byKey.get(instanceKey(offer.provider, offer.instance));
    if (!instance || instance.offers.some((known) => offerKey(known) === offerKey(offer))) return [];
    return [{ kind: "new", instance, offer, to: offer.usd_per_node_hour }];
  });
}

/** Reprices, in place, the offers that a feed covers. No offer is added or removed. */
export function applyFeed(instances: Instance[], found: ImportedOffer[], feed: Feed, rules: Rules): Outcome[] {
  const byKey = new Map(found.map((offer) => [instanceKey(offer.provider, offer.instance) + offerKey(offer), offer]));
  return instances.flatMap((instance) =>
    instance.offers.flatMap((offer) => {
      if (!feed.covers(instance, offer)) return [];
      const fresh = byKey.get(instanceKey(instance.provider, instance.name) + offerKey(offer));
      const from = offer.usd_per_node_hour;
      if (!fresh && !from) return [];
      const kind = fresh ? updateOffer(instance, offer, fresh, feed, rules) : "missing";
      return [{ kind, instance, offer, from, to: fresh?.usd_per_node_hour }];
    }),
  );
}

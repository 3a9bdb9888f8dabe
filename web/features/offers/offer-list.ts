/** Sorting the engine's ranking into what a reader can use. */
import type { Caveat, OptionResult } from "../../../wasm/types.ts";

export const CAVEATS: Caveat[] = ["spot", "marketplace", "conditional"];

export const caveatsOf = ({ caveats = [] }: OptionResult) => caveats;

/** An empty string or list lets everything through. */
export interface Filter {
  provider: string;
  region: string;
  chips: string[];
  purchase: string;
  /** Offers with any other caveat are hidden. */
  allowed: Caveat[];
}

export const matches = (offer: OptionResult, { provider, region, chips, purchase }: Filter) =>
  (!provider || offer.provider === provider) &&
  (!region || offer.region === region) &&
  (!purchase || offer.purchase === purchase) &&
  (chips.length === 0 || chips.includes(offer.accelerator ?? ""));

export const isAllowed = (offer: OptionResult, { allowed }: Filter) =>
  caveatsOf(offer).every((caveat) => allowed.includes(caveat));

const termsOf = ({ provider, instance, purchase, term_months, marketplace }: OptionResult) =>
  JSON.stringify([provider, instance, purchase, purchase === "commitment" && term_months, !!marketplace]);

/** Offers that differ only in region, in the order given: the first of each group is its best. */
export function foldRegions<Offer extends OptionResult>(offers: Offer[]): Offer[][] {
  const groups = new Map<string, Offer[]>();
  for (const offer of offers) {
    const key = [
      termsOf(offer),
      !!offer.spec?.flexible,
      caveatsOf(offer),
      offer.status !== "ok" && offer.reason,
    ].join();
    groups.set(key, [...(groups.get(key) ?? []), offer]);
  }
  return [...groups.values()];
}

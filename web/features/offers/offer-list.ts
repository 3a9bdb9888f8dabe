/** Sorting the engine's ranking into what a reader can use. */
import type { Caveat, OptionResult, PricedOption } from "../../../wasm/types.ts";
import { caveatsOf } from "../../../wasm/wording/caveats.ts";

/** An empty string or list lets everything through. */
export interface Filter {
  search: string;
  provider: string;
  region: string;
  chips: string[];
  purchase: string;
  /** Dependable offers always show. A caveat adds those that have it. */
  show: "dependable" | "all" | Caveat;
}

export const matches = (offer: OptionResult, { provider, region, chips, purchase }: Filter) =>
  (!provider || offer.provider === provider) &&
  (!region || offer.region === region) &&
  (!purchase || offer.purchase === purchase) &&
  (chips.length === 0 || chips.includes(offer.accelerator ?? ""));

/** To ask for spot by name is to ask to see it. */
export const isShown = (offer: OptionResult, { show, purchase }: Filter) =>
  offer.dependable || show === "all" || purchase === "spot" || caveatsOf(offer).some((caveat) => caveat === show);

/** From today, with any port and delivery. Zero for work that goes on. */
export const finishOf = ({ finish_day = 0 }: PricedOption) => finish_day;

const termsOf = ({ provider, instance, purchase, term_months, marketplace }: OptionResult) =>
  JSON.stringify([provider, instance, purchase, purchase === "commitment" && term_months, !!marketplace]);

/** The same for offers that differ only in region. */
export const rowOf = (offer: OptionResult) =>
  [termsOf(offer), !!offer.spec?.flexible, caveatsOf(offer), offer.status !== "ok" && offer.reason].join();

/** Offers that differ only in region, in the order given: the first of each group is its best. */
export function foldRegions<Offer extends OptionResult>(offers: Offer[]): Offer[][] {
  const groups = new Map<string, Offer[]>();
  for (const offer of offers) groups.set(rowOf(offer), [...(groups.get(rowOf(offer)) ?? []), offer]);
  return [...groups.values()];
}

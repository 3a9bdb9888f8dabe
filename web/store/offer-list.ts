/** Sorting the engine's ranking into what a reader can use. */
import type { OptionResult, PricedOption, Result, WorkloadKind } from "../../wasm/types.ts";

export const CAVEATS = ["spot", "marketplace", "conditional"] as const;
export type Caveat = (typeof CAVEATS)[number];

export function caveatsOf(offer: OptionResult): Caveat[] {
  const applies = {
    spot: offer.purchase === "spot",
    marketplace: offer.marketplace,
    conditional: "conditional" in offer && offer.conditional,
  };
  return CAVEATS.filter((caveat) => applies[caveat]);
}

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

/** Offers that differ only in region, in the order given: the first of each group is its cheapest. */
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

/** The option in the comparison that rents this very offer. */
export const comparedAs = (offer: OptionResult, { options, inputs }: Result) =>
  options.find(
    (option) =>
      option.kind === "cloud" &&
      option.region === offer.region &&
      termsOf(option) === termsOf(offer) &&
      !!inputs?.[`options.${option.id}.flexible`]?.value === !!offer.spec?.flexible,
  );

/** Several machines with no fast network between them, which are no cluster however many there are. */
export const isUnlinked = (offer: OptionResult) => offer.status === "ok" && offer.nodes > 1 && !!offer.standalone;

const WORTH_A_MENTION = 0.15;

/** The cheapest dependable offer outside the comparison that does the winner's work for much less. */
export function cheaperOffer(ranking: Result, result: Result, workload: WorkloadKind) {
  const winner = result.options.find(({ id }) => id === (result.fastest ?? result.cheapest));
  if (winner?.status !== "ok") return undefined;
  const equalWork = (offer: PricedOption) => {
    // The engine allows for the network where it knows the model. Elsewhere the work may need one.
    const unknownWork = workload === "run" || workload === "capacity";
    if (unknownWork && isUnlinked(offer) && !isUnlinked(winner)) return false;
    // A run is a number of hours on given chips: an hour on others, or on fewer, is not the same work.
    if (workload === "run")
      return offer.accelerator === winner.accelerator && offer.accelerators >= winner.accelerators;
    // Under a budget the race is to finish, so a slower offer is no bargain.
    return !result.fastest || (offer.days ?? Infinity) <= (winner.days ?? 0);
  };
  const offer = ranking.options.find(
    (each): each is PricedOption =>
      each.status === "ok" &&
      each.present_usd <= (1 - WORTH_A_MENTION) * winner.present_usd &&
      caveatsOf(each).length === 0 &&
      equalWork(each) &&
      !comparedAs(each, result),
  );
  return offer && { offer, saving: 1 - offer.present_usd / winner.present_usd };
}

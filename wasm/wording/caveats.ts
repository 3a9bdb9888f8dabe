/** Why an offer may not be there to have, and why it is on a shortlist. */
import type { Caveat, OptionResult, Role } from "../types.ts";
import { choiceLabel, date, list } from "./format.ts";

/** For a tag beside a figure. */
export const CAVEAT_TAGS: Record<Caveat, string> = {
  spot: "can be taken back",
  marketplace: "marketplace host",
  conditional: "rests on an assumption",
  unlinked: "nodes not linked",
  unknown_fabric: "network unknown",
  old_price: "old price",
  unproven_software: "software unproven",
};

/** What each caveat means, of any offer. */
export const CAVEAT_MEANINGS: Record<Caveat, string> = {
  spot: "spare capacity, which the seller can take back",
  marketplace: "listed by an independent host, who promises no supply",
  conditional: "priced as if other work keeps it busy, or at the seller's lowest spot price",
  unlinked: "rented one node at a time, with no fast network between nodes",
  unknown_fabric: "the seller lists no fast network between nodes",
  old_price: "the price is over a year old, or has no date",
  unproven_software: "the chip's software is not known to run this work",
};

export const ROLE_WORDS: Record<Role, string> = {
  market: "best on the market",
  same_software: "best with no port",
  trainium: "best Trainium",
  h100: "best H100",
  owned: "best to buy",
  api: "best API",
};

export const STATUS_WORDS = { incomplete: "needs a figure", infeasible: "cannot do it" };

const UNPROVEN: Record<string, string> = {
  experts: "a mixture of experts",
  latent: "latent attention",
  sparse: "sparse attention",
  compressed: "compressed attention",
  linear: "linear attention",
  state_space: "state-space layers",
  model: "this model",
  serving: "serving",
  training: "training",
};

export const caveatsOf = ({ caveats = [] }: OptionResult) => caveats;

export function caveatTag(caveat: Caveat, { reason_code }: OptionResult): string {
  if (caveat !== "conditional") return CAVEAT_TAGS[caveat];
  return reason_code === "spot_floor" ? "lowest spot price only" : "only if kept busy";
}

export const caveatTags = (option: OptionResult) => caveatsOf(option).map((caveat) => caveatTag(caveat, option));

/** A clause about one offer, which reads after "but". */
export function caveatClause(caveat: Caveat, option: OptionResult): string {
  const { provider = "the seller", accelerator_name: chip = "the chip", price_as_of: day = "", unproven } = option;
  switch (caveat) {
    case "spot":
      return "spot nodes can be taken back, and may not be there to have";
    case "marketplace":
      return `the price is an independent host's on ${provider}, with no promise of supply`;
    case "conditional":
      return option.reason_code === "spot_floor"
        ? "that is the lowest spot price allowed, and no sign of supply"
        : "that holds only if other work keeps the nodes busy";
    case "unlinked":
      return "the nodes are rented one at a time, with no fast network between them";
    case "unknown_fabric":
      return `${provider} lists no fast network between these nodes`;
    case "old_price":
      return /^\d/.test(day) ? `the price dates from ${date(day)}` : "the price has no date";
    case "unproven_software": {
      const kinds = unproven?.filter((kind) => kind !== "community_port");
      const work = kinds?.map((kind) => UNPROVEN[kind] ?? choiceLabel(kind)) ?? ["this work"];
      const except = unproven?.includes("community_port") ? ", except through a community's port" : "";
      return `${chip}'s software is not known to handle ${list(work, "or")}${except}`;
    }
  }
}

/** All of an offer's caveats as one clause, or nothing. */
export const caveatClauses = (option: OptionResult) =>
  caveatsOf(option)
    .map((caveat) => caveatClause(caveat, option))
    .join(", and ");

import type { PricedOption } from "../../wasm/types.ts";

export interface CheaperOffer {
  offer: PricedOption;
  /** Its saving as a share of the winner's present cost. */
  saving: number;
  add: () => void;
}

export function useCheaperOffer(): CheaperOffer | null {
  return null;
}

export function AllOffers() {
  return null;
}

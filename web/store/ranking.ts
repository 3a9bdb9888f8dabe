/** Every offer in the catalogue, priced for the open scenario. */

import type { OptionResult, PricedOption } from "../../wasm/types.ts";
import { useDebouncedAnalysis } from "./debounce.ts";
import { addOption } from "./edits.ts";
import { cheaperOffer } from "./offer-list.ts";
import { result, stale, tab } from "./session.ts";

export const useRanking = () =>
  useDebouncedAnalysis("rank", { brief: true }, { enabled: result.value.options.length > 0 });

export interface CheaperOffer {
  offer: PricedOption;
  /** As a share of the winner's present cost. */
  saving: number;
  add: () => void;
}

/** For the verdict. Null if there is none, and while the ranking is out of date. */
export function useCheaperOffer(): CheaperOffer | null {
  const { value, pending } = useRanking();
  const found = value && !pending && !stale.value && cheaperOffer(value, result.value, tab.value);
  return found ? { ...found, add: () => addOffer(found.offer) } : null;
}

export function addOffer({ spec }: OptionResult): void {
  if (spec) addOption(spec);
}

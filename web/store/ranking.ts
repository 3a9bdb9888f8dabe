/** Every offer in the catalogue, priced for the open scenario. */

import type { OptionResult } from "../../wasm/types.ts";
import type { Facts } from "../../wasm/wording/standing.ts";
import { pricedIn } from "../../wasm/wording/standing.ts";
import { useDebouncedAnalysis } from "./debounce.ts";
import { addOption } from "./edits.ts";
import { result, stale } from "./session.ts";

export const useRanking = () =>
  useDebouncedAnalysis("rank", { brief: true }, { enabled: result.value.options.length > 0 });

/** For the verdict. Null if there is none, and while the ranking is out of date. */
export function useCheaperOffer(): Facts["cheaperOffer"] {
  const { value, pending } = useRanking();
  const better = !pending && !stale.value && value?.better_offer;
  if (!better) return null;
  const offer = pricedIn(value).find(({ id }) => id === better.id);
  return offer ? { offer, saving: better.saving } : null;
}

export function addOffer({ spec }: OptionResult): void {
  if (spec) addOption(spec);
}

/** Every offer in the catalogue, priced for the open scenario. */

import type { OptionResult } from "../../wasm/types.ts";
import { useDebouncedAnalysis } from "./debounce.ts";
import { addOption } from "./edits.ts";
import { result } from "./session.ts";

export const useRanking = () =>
  useDebouncedAnalysis("rank", { brief: true }, { enabled: result.value.options.length > 0 });

export function addOffer({ spec }: OptionResult): void {
  if (spec) addOption(spec);
}

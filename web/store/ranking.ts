/** Every offer in the catalogue, priced for the open scenario. */
import { useDebouncedAnalysis } from "./debounce.ts";
import { result } from "./session.ts";

export const useRanking = () =>
  useDebouncedAnalysis("rank", { brief: true }, { enabled: result.value.options.length > 0 });

import { pricedOptions } from "../../parts/charts/options.tsx";
import { result } from "../../store/store.ts";

/** Says so where the winner's training speed rests on no published run of this kind. */
export function UnmeasuredWinner() {
  const unmeasured = pricedOptions().find(({ id }) => id === result.value.decision?.winner)?.training?.unmeasured;
  return unmeasured ? <p class="notice small">{unmeasured}</p> : null;
}

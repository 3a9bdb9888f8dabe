import { whereCheaper } from "../../../wasm/wording/break-even.ts";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { fieldAt } from "../../store/store.ts";

export const UTILIZATION = "workload.utilization";

export function BreakEvenCell({ id, against }: { id: string; against: string }) {
  const { value, pending } = useDebouncedAnalysis(
    "break-even",
    { input: UTILIZATION, between: [id, against] },
    { varied: [UTILIZATION] },
  );
  return (
    <span class={pending ? "pending" : undefined}>{value ? whereCheaper(value, id, fieldAt(UTILIZATION)) : "…"}</span>
  );
}

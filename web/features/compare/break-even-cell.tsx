import type { BreakEven } from "../../../wasm/types.ts";
import { edgeFigure } from "../../../wasm/wording/break-even.ts";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { fieldAt } from "../../store/store.ts";

export const UTILIZATION = "workload.utilization";

/** Where an option is the cheaper: from the last point after which it stays so, or else in its first stretch. */
function whereCheaper({ stretches }: BreakEven, id: string): string {
  const last = stretches.at(-1);
  const stretch = last?.cheaper === id ? last : stretches.find(({ cheaper }) => cheaper === id);
  if (!stretch) return "never";
  const low = edgeFigure(fieldAt(UTILIZATION), "above", stretch.from, stretch.to);
  const high = edgeFigure(fieldAt(UTILIZATION), "below", stretch.to, stretch.from);
  if (stretch === stretches[0]) return stretch === last ? "always" : `below ${high}`;
  return stretch === last ? `above ${low}` : `${low} to ${high}`;
}

export function BreakEvenCell({ id, against }: { id: string; against: string }) {
  const { value, pending } = useDebouncedAnalysis("break-even", { input: UTILIZATION, between: [id, against] });
  return <span class={pending ? "pending" : undefined}>{value ? whereCheaper(value, id) : "…"}</span>;
}

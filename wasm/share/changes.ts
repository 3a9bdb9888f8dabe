/** What differs between a link's figures and this page's. Both sides are the engine's answers. */
import type { Result, Scalar, Scenario } from "../types.ts";
import { usdCents, usdExact } from "../wording/format.ts";
import { pricedIn } from "../wording/standing.ts";
import type { Totals } from "./shared.ts";

export interface TotalChange {
  id: string;
  label: string;
  before: number | null;
  after: number | null;
}

export interface PriceChanges {
  inputs: { path: string; before: Scalar | null; after: Scalar | null }[];
  /** Rates that no input accounts for, such as a tier of storage. */
  rates: { option: string; label: string; unit: string; before: number; after: number }[];
  totals: TotalChange[];
}

/** Links round totals to cents. */
const TOTAL_TOLERANCE_USD = 0.01;

function same(a: Scalar | null, b: Scalar | null, tolerance = 0): boolean {
  if (typeof a !== "number" || typeof b !== "number") return a === b;
  return Math.abs(a - b) <= tolerance + 1e-9 * Math.abs(a);
}

export function unpinned({ pinned: _, ...scenario }: Scenario): Scenario {
  return scenario;
}

export function totalChanges(before: Totals, now: Result): TotalChange[] {
  return now.options
    .filter(({ id, present_usd }) => Object.hasOwn(before, id) && !same(before[id], present_usd, TOTAL_TOLERANCE_USD))
    .map(({ id, label, present_usd }) => ({ id, label, before: before[id], after: present_usd }));
}

/** Both results must have been asked for their `inputs`. */
export function priceChanges(then: Result, now: Result): PriceChanges {
  const inputs = Object.entries(then.inputs ?? {}).flatMap(([path, { value, origin }]) => {
    const after = now.inputs?.[path]?.value ?? null;
    // A derived input, such as the fleet, moves only because of the others.
    return origin === "derived" || same(value, after) ? [] : [{ path, before: value, after }];
  });
  const rates = then.options.flatMap((option, at) => {
    const current = now.options[at];
    if (option.status !== "ok" || current?.status !== "ok") return [];
    if (inputs.some(({ path }) => path.startsWith(`options.${option.id}.`))) return [];
    return option.lines.flatMap(({ id, label, unit, rate_usd: before }) => {
      const after = current.lines.find((line) => line.id === id)?.rate_usd ?? before;
      return same(before, after) ? [] : [{ option: option.label, label, unit, before, after }];
    });
  });
  const before = Object.fromEntries(then.options.map((option) => [option.id, option.present_usd]));
  return { inputs, rates, totals: totalChanges(before, now) };
}

/** To the dollar, or to the cent where the dollars of the two would read the same. */
function exactly(usd: number, before: number | null, after: number | null): string {
  return (before !== null && after !== null && usdExact(before) === usdExact(after) ? usdCents : usdExact)(usd);
}

export const totalRows = (changes: TotalChange[]) =>
  changes.map(({ label, before, after }) => [
    `${label}: cost`,
    ...[before, after].map((usd) => (usd === null ? "not priced" : exactly(usd, before, after))),
  ]);

/** Both totals, and why they differ. A link holds its inputs and prices, which leaves only these two causes. */
export function changedTotalSentence({ id, label, before, after }: TotalChange, now: Result): string {
  const option = pricedIn(now).find((each) => each.id === id);
  const speed = option?.training ?? option?.serving;
  const corrected = "a result has been corrected since";
  const mayBeEstimated = speed ? !speed.measured : !option && now.model !== undefined;
  const why = mayBeEstimated ? `the estimate of its speed has been revised, or ${corrected}` : corrected;
  const total = (usd: number | null) => (usd === null ? "no total" : exactly(usd, before, after));
  return `For ${label} the sender saw ${total(before)}, and this page gets ${total(after)}: ${why}.`;
}

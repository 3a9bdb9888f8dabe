/** What differs between a link's figures and this page's. Both sides are the engine's answers. */
import type { Result, Scalar, Scenario } from "../types.ts";
import { usdExact } from "../wording/format.ts";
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

const cost = (usd: number | null) => (usd === null ? "not priced" : usdExact(usd));

export const totalRows = (changes: TotalChange[]) =>
  changes.map(({ label, before, after }) => [`${label}: cost`, cost(before), cost(after)]);

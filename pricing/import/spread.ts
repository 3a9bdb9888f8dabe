import type { Offer } from "../types.ts";

export const HOURS_PER_MONTH = 730;

/** The hourly price that is left to pay once the sum at signing is paid. */
export function hourlyAfterUpfront({
  usd_per_node_hour = 0,
  upfront_usd_per_node = 0,
  term_months = 1,
}: Offer): number {
  return Math.max(0, Number((usd_per_node_hour - upfront_usd_per_node / (term_months * HOURS_PER_MONTH)).toFixed(9)));
}

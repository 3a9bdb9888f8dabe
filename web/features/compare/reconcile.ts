/** A few words beside a figure that would otherwise look impossible. Each is empty where the figure needs none. */
import type { PricedOption, Result } from "../../../wasm/types.ts";
import { percent, usd } from "../../../wasm/wording/format.ts";

function numberIn({ inputs }: Result, path: string): number {
  const value = inputs?.[path]?.value;
  return typeof value === "number" ? value : 0;
}

/** For an all-in rate under the list price. */
export function whyUnderList({ id, rates, lines, price_usd }: PricedOption, result: Result): string {
  if (!rates?.sticker_usd || rates.all_in_usd > rates.sticker_usd - 0.005) return "";
  const drift = numberIn(result, "finance.rent_change_per_year");
  const discount = numberIn(result, `options.${id}.discount_share`);
  if (price_usd !== undefined) return "in new money";
  if (discount > 0) return `after ${percent(discount)} off`;
  if (drift < 0) return `as rents fall ${percent(-drift)} a year`;
  return lines.some(({ amount_usd }) => amount_usd < 0) ? "after credits" : "averaged over all its rates";
}

/** For a payment, or a sum owed, that is larger than the cost. */
export function whyOverCost(cash: number, option: PricedOption): string {
  const { present_usd: cost, total_usd: total, recovered_usd: recovered = 0, days } = option;
  if (cash <= cost || usd(cash) === usd(cost)) return "";
  if (cash <= total) return "before discounting to today";
  if (cash <= (option.price_usd ?? 0) * (1 + 1e-9)) return "before credits, commitments and tax";
  if (days !== undefined) return "in all; the cost is this job's share";
  return recovered > 0 ? `before ${usd(recovered)} of resale` : "for a term that outlasts the work";
}

/** For a fleet with more chips than the demand that was typed. */
export function whyMoreChips({ accelerators, work_ratio: ratio = 1 }: PricedOption, result: Result): string {
  const typed = numberIn(result, "workload.accelerators");
  if (typed === 0 || accelerators <= typed) return "";
  const growth = numberIn(result, "workload.growth_per_year");
  if (growth > 0 && numberIn(result, "workload.months") > 12) return `after ${percent(growth)} growth a year`;
  return ratio < 1 ? `each ${percent(ratio)} as fast as yours` : "rounded up to whole nodes";
}

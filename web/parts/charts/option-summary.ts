/** An option's answer in a few words, for the chart and its card. */
import type { OptionResult, PricedOption, Result } from "../../../wasm/types.ts";
import { count, duration, plural, usd } from "../../../wasm/wording/format.ts";

export const RATE_NAMES = {
  sticker: "Price per chip-hour",
  allIn: "All in, per chip-hour paid",
  useful: "All in, per useful chip-hour",
};

export function fleet(option: PricedOption): string {
  if (option.kind === "api") return "no machines";
  const { nodes, base_nodes: base } = option;
  if (base !== undefined) return `${plural(base, "base node")}, ${count(nodes)} at the peak`;
  return `${plural(nodes, "node")} (${plural(option.accelerators, "chip")})`;
}

/** "38 nodes (304 chips) · 56 days". */
export function fleetAndTime(option: PricedOption): string {
  const monthly = option.monthly_usd === undefined ? "" : `${usd(option.monthly_usd)} a month`;
  return [fleet(option), option.days === undefined ? monthly : duration(option.days)].filter(Boolean).join(" · ");
}

export function statusWord(option: OptionResult): string {
  if (option.status === "ok") return option.conditional ? "not a firm price" : "";
  if (option.status === "incomplete") return "needs a figure";
  return option.ruled_out_present_usd === undefined ? "cannot do it" : "ruled out";
}

export function paybackWords(month: number | null | undefined): string | undefined {
  if (month === undefined) return undefined;
  if (month === null) return "never";
  return month > 1 ? `month ${count(month)}` : "at once";
}

/** What the winner is, by the measure being decided. */
export const bestWord = ({ decision }: Result) => (decision.objective === "time" ? "fastest" : "cheapest");

/** In the decision's order, and then those with no price. */
export function bestFirst({ decision: { order }, options }: Result): OptionResult[] {
  const place = ({ id }: OptionResult) => (order.includes(id) ? order.indexOf(id) : order.length);
  return options.toSorted((a, b) => place(a) - place(b));
}

/** What must be known beside an option's figure. */
export function caveatsOf(option: PricedOption): string[] {
  if (option.reason_code === "needs_other_work") return ["only if other work keeps it busy"];
  return option.purchase === "spot" ? ["can be taken back at any time"] : [];
}

/** An option's answer in a few words, for the chart and its card. */
import type { OptionResult, PricedOption, Result } from "../../../wasm/types.ts";
import { caveatTag, STATUS_WORDS } from "../../../wasm/wording/caveats.ts";
import { count, plural } from "../../../wasm/wording/format.ts";

export const RATE_NAMES = {
  sticker: "Price a chip-hour",
  allIn: "All in, a chip-hour paid for",
  useful: "All in, a useful chip-hour",
};

export function fleet(option: PricedOption): string {
  if (option.kind === "api") return "no machines";
  const { nodes, base_nodes: base } = option;
  if (base !== undefined) return `${plural(base, "base node")}, ${count(nodes)} at the peak`;
  return `${plural(nodes, "node")} (${plural(option.accelerators, "chip")})`;
}

export function statusWord(option: OptionResult): string {
  if (option.status === "ok") return option.conditional ? caveatTag("conditional", option) : "";
  if (option.status === "incomplete") return STATUS_WORDS.incomplete;
  return option.ruled_out_present_usd === undefined ? STATUS_WORDS.infeasible : "ruled out";
}

export function paybackWords(month: number | null | undefined): string | undefined {
  if (month === undefined) return undefined;
  if (month === null) return "never";
  return month > 1 ? `month ${count(month)}` : "at once";
}

/** What the winner is, by the measure being decided. */
export const bestWord = ({ decision }: Result) => (decision.objective === "time" ? "fastest" : "cheapest");

/** In the decision's order, and then those with no price. */
export function inOrder<Row extends { id: string }>(rows: Row[], { decision: { order } }: Result): Row[] {
  const place = ({ id }: Row) => (order.includes(id) ? order.indexOf(id) : order.length);
  return rows.toSorted((a, b) => place(a) - place(b));
}

export const bestFirst = (result: Result) => inOrder(result.options, result);

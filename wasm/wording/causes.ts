/** Why an option costs more than the winner, from the part of its bill that the engine found largest. */
import type { CostGap, PricedOption } from "../types.ts";
import { number, rate, usd } from "./format.ts";
import { withVerb } from "./names.ts";

const CAUSES: Record<CostGap["cause"], string> = {
  price: "a higher price",
  speed: "slower chips",
  idle: "hours paid for and not used",
  port: "porting the software",
  delay: "the cost of waiting",
  interruptions: "work lost to interruptions",
  overheads: "storage, support and other overheads",
  allowances: "credits or commitments that are with another seller",
  tax: "less tax saved",
};

const speedOf = ({ training, serving }: PricedOption) => (training ?? serving)?.tokens_per_s_per_accelerator;

const paceOf = (option: PricedOption) => speedOf(option) ?? option.work_ratio ?? 0;

/** More chip-hours on the same chip come of the fleet's size, and say nothing of the chip. */
const causeOf = ({ cause }: CostGap, option: PricedOption, winner: PricedOption) =>
  cause === "speed" && paceOf(option) >= paceOf(winner) ? "more chip-hours" : CAUSES[cause];

/** The two figures behind a cause, where both are known and bear it out. */
function evidence({ cause }: CostGap, option: PricedOption, winner: PricedOption): string {
  const [dear, cheap] = [option.rates?.sticker_usd, winner.rates?.sticker_usd];
  if (cause === "price" && dear && cheap && dear > cheap) return ` (${rate(dear)} a chip-hour against ${rate(cheap)})`;
  const [slow, fast] = [speedOf(option), speedOf(winner)];
  if (cause === "speed" && slow && fast && slow < fast)
    return ` (${number(slow)} tokens/s each against ${number(fast)})`;
  return "";
}

/** An API's price and a machine's are in different units, so that one is "higher" says nothing. */
const isTokensAgainstHours = ({ cause }: CostGap, option: PricedOption, winner: PricedOption) =>
  cause === "price" && (option.kind === "api") !== (winner.kind === "api");

/** For a table: "$230,000 more: a higher price". Empty for an option that is no dearer. */
export function gapWords(option: PricedOption, winner: PricedOption): string {
  const { gap } = option;
  if (!gap || gap.usd <= 0) return "";
  return `${usd(gap.usd)} more${isTokensAgainstHours(gap, option, winner) ? "" : `: ${causeOf(gap, option, winner)}`}`;
}

/** Without its stop. `subject` is the option's name. */
export function gapSentence(option: PricedOption, winner: PricedOption, subject: string): string {
  const { gap } = option;
  if (!gap || gap.usd <= 0) return "";
  const more = `${withVerb(subject, "costs")} ${usd(gap.usd)} more`;
  if (isTokensAgainstHours(gap, option, winner)) return more;
  const share = gap.cause_usd / gap.usd;
  const extent = share > 0.995 ? "" : share > 0.5 ? "mostly " : "partly ";
  const why = `${extent}because of ${causeOf(gap, option, winner)}${evidence(gap, option, winner)}`;
  // Three times the price beside a small gap looks like a slip.
  const faster = gap.cause !== "speed" && paceOf(winner) > 0 && paceOf(option) > paceOf(winner);
  const offset = share > 2 && faster ? " that faster chips do not quite make up" : "";
  return `${more}, ${why}${offset}`;
}

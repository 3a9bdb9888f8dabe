/** A contract's terms, and what credits, money owed anyway and tax do to the answer. */
import { keyOf } from "../paths.ts";
import type { AllowanceUse, Flip, Insights, OptionResult, PricedOption, Result } from "../types.ts";
import { currency, currencyName, isDollar } from "./currency.ts";
import { date, inFull, list, months, number, PURCHASES, percent, percentInFull, usd, usdInFull } from "./format.ts";
import { withVerb } from "./names.ts";
import { moneyTowards } from "./rounding.ts";
import type { Standing } from "./standing.ts";

/** Whether an option has terms that a list price has not. */
export const hasOwnTerms = ({ quoted_on, financing, prepay_share, start_month }: OptionResult) =>
  Boolean(quoted_on || financing || prepay_share || start_month);

const termOf = (length: number) => (length % 12 === 0 ? `${length / 12}-year` : `${number(length)}-month`);

function howHad({ kind, purchase, term_months: term, financing, financed_months: financed = 0 }: OptionResult) {
  if (financing) return `${termOf(financed)} ${financing}`;
  if (term) return `${termOf(term)} commitment`;
  return purchase ? PURCHASES[purchase] : kind === "owned" && "bought for cash";
}

/** "1-year commitment, 25% in advance, starts in 2 months". Empty for a plain mix or an API. */
export function termsWords(option: OptionResult): string {
  const { prepay_share: prepaid, start_month: start } = option;
  return [howHad(option), prepaid && `${percent(prepaid)} in advance`, start && `starts in ${months(start)}`]
    .filter(Boolean)
    .join(", ");
}

/** All that an option costs today for each chip-hour of work, which ranks unlike terms as their totals do. */
export const effectiveRate = (option: PricedOption) =>
  option.levelised_usd_per_accelerator_hour ??
  (option.rates && option.total_usd !== 0
    ? option.rates.useful_usd * (option.present_usd / option.total_usd)
    : option.rates?.useful_usd);

/** The price at which an option would beat the winner. */
export const askFor = (id: string, { decision }: Result, insights: Insights | undefined) =>
  insights?.flips.find(
    ({ kind, option, against, wins }) =>
      kind === "price" && option === id && against === decision.winner && wins === "below",
  );

const PRICE_UNITS: Record<string, string> = {
  usd_per_node: "a server",
  lease_usd_per_node_month: "a server-month",
};

export const priceUnit = (path: string) => PRICE_UNITS[keyOf(path)] ?? "a node-hour";

/** That price in each unit that a seller may use, rounded so that it wins: ["$2.05 a chip-hour", "$16.40 a node-hour"]. */
export function askWords({ path, value, until, usd_per_accelerator_hour: perChip }: Flip): string[] {
  const asked = (price: number, scale: number) => usdInFull(moneyTowards("below", price, [until && until * scale]));
  const whole = `${asked(value, 1)} ${priceUnit(path)}`;
  return perChip === undefined || perChip === value
    ? [whole]
    : [`${asked(perChip, perChip / value)} a chip-hour`, whole];
}

const allowanceName = ({ kind, provider }: AllowanceUse) =>
  `${provider} ${kind === "credit" ? "credits" : "commitment"}`;

/** "$41,600 of AWS credits". Empty if all is spent. */
export const unspentWords = ({ allowances = [] }: PricedOption) =>
  list(allowances.flatMap((use) => (use.unspent_usd >= 0.5 ? `${usd(use.unspent_usd)} of ${allowanceName(use)}` : [])));

const amountOf = ({ lines }: PricedOption, line: string) => -(lines.find(({ id }) => id === line)?.amount_usd ?? 0);

export const creditsOf = (option: PricedOption) => amountOf(option, "credits");
export const owedAnywayOf = (option: PricedOption) => amountOf(option, "spend_commitment");
export const taxSavedOf = (option: PricedOption) => amountOf(option, "tax");

/** Whether they changed the winner, the price behind its new money, and what it leaves unspent. */
export function allowanceSentences({ result, leader, name, Name }: Standing): string[] {
  const without = result.decision.winner_without_allowances;
  if (!leader?.allowances || without === undefined) return [];
  const kinds = new Set(leader.allowances.map(({ kind }) => (kind === "credit" ? "credits" : "spend commitments")));
  const yours = `Your ${list([...kinds])}`;
  const effect =
    without === leader.id
      ? `${yours} do not change the winner.`
      : `${yours} decide this: without them, ${without === null ? "no option would do" : `${name(without)} would win`}.`;
  const met = creditsOf(leader) + owedAnywayOf(leader);
  const price = leader.price_usd ?? leader.total_usd;
  const newMoney =
    met > 0 &&
    `${withVerb(Name(leader.id), "is")} priced at ${usd(price)}, of which ${usd(price - met)} is new money${taxSavedOf(leader) ? ", before tax" : ""}.`;
  const unspent = unspentWords(leader);
  return [[effect, newMoney, unspent && `That leaves ${unspent} unspent.`].filter(Boolean).join(" ")];
}

const taxRate = ({ inputs }: Result) => Number(inputs?.["finance.tax_rate"]?.value ?? 0);

export function taxSentences({ result, leader }: Standing): string[] {
  if (!leader || taxSavedOf(leader) === 0) return [];
  return [`The cost is net of ${usd(taxSavedOf(leader))} of tax saved, at ${percentInFull(taxRate(result))}.`];
}

/** "euros at 0.89566 to the US dollar (6 Nov 2026)". */
export function currencyWords(): string {
  const { per_usd: rate, as_of: day } = currency();
  return isDollar()
    ? currencyName()
    : `${currencyName()} at ${inFull(rate)} to the US dollar${day ? ` (${date(day)})` : ""}`;
}

/** "US dollars, before tax". */
export const basisWords = (result: Result) =>
  `${currencyWords()}, ${taxRate(result) > 0 ? `after tax at ${percentInFull(taxRate(result))}` : "before tax"}`;

export const PAYMENTS_NOTE =
  "Cash out is net of sales, credits and tax saved. What is signed for is before them, and is owed even if the work stops.";

export interface Payment {
  /** "At the start", "Year 2". */
  period: string;
  paid: number;
  /** The part that cannot be cancelled. */
  signedFor: number;
}

/** An option's cash at the start and in each year. */
export function paymentsOf({ payments_usd: paid = [], committed_payments_usd: owed = [] }: PricedOption): Payment[] {
  const inYear = (sums: number[], year: number) =>
    sums.slice(Math.max(0, 12 * year - 11), 12 * year + 1).reduce((all, sum) => all + sum, 0);
  return Array.from({ length: Math.ceil((paid.length - 1) / 12) + 1 }, (_, year) => ({
    period: year === 0 ? "At the start" : `Year ${year}`,
    paid: inYear(paid, year),
    signedFor: inYear(owed, year),
  }));
}

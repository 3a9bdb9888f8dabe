/** The memo's options, cash and bill, as text. */
import type { Line, PricedOption } from "../../../wasm/types.ts";
import {
  askFor,
  askWords,
  effectiveRate,
  hasOwnTerms,
  owedAnywayOf,
  paymentsOf,
  termsWords,
} from "../../../wasm/wording/contracts.ts";
import { fromUsd } from "../../../wasm/wording/currency.ts";
import { date, dateIn, list, months, percent, rate, usd, usdCents, usdExact } from "../../../wasm/wording/format.ts";
import { chipCount, sellerOf } from "../../../wasm/wording/names.ts";
import type { Standing } from "../../../wasm/wording/standing.ts";
import { lineWords } from "../../../wasm/wording/words.ts";
import { paybackWords } from "../../parts/charts/option-summary.ts";
import { cashOf } from "./comparison.ts";
import type { Cited } from "./report.ts";

export interface MemoTable {
  columns: string[];
  rows: string[][];
  /** How many columns, from the first, hold words and not figures. */
  prose?: number;
  /** The rows that sum those above them. */
  totals?: number[];
}

const OPTIONS_SHOWN = 8;
const LINES_SHOWN = 8;
/** A smaller line is counted with the rest. */
const SMALLEST_LINE_SHARE = 0.002;

type Column = [heading: string, cell: (option: PricedOption) => string | undefined | false | 0];

const shownIn = ({ priced, twinOf }: Standing) => priced.filter((option) => !twinOf(option)).slice(0, OPTIONS_SHOWN);

/** A column that no option fills is left out. */
function byOption(standing: Standing, words: Column[], figures: Column[]): MemoTable {
  const options = shownIn(standing);
  const filled = (columns: Column[]) => columns.filter(([, cell]) => options.some(cell));
  const columns = filled([["Option", ({ id }) => standing.Name(id)], ...words, ...figures]);
  return {
    columns: columns.map(([heading]) => heading),
    rows: options.map((option) => columns.map(([, cell]) => cell(option) || "–")),
    prose: 1 + filled(words).length,
  };
}

function deal(option: PricedOption): string {
  const { kind, provider, purchase, region, accelerators } = option;
  if (kind === "api") return `${sellerOf(option) ?? "Your quote"}, by the token`;
  if (kind === "plan") return `Orders over time, for ${chipCount(option, accelerators)} at the peak`;
  const chips = chipCount(option, accelerators);
  if (kind !== "cloud")
    return kind === "owned" ? `${chips}, ${option.financing ? termsWords(option) : "bought"}` : `${chips} at the peak`;
  const terms = [provider, region !== "any" && region, purchase && termsWords(option)];
  return `${chips}: ${terms.filter(Boolean).join(", ")}`;
}

export function optionsTable(standing: Standing): MemoTable {
  const chance = ({ id, conditional }: PricedOption) => {
    const wins = conditional || !standing.runnerUp ? undefined : standing.oddsOf(id)?.chance_wins;
    return wins !== undefined && (wins < 0.01 ? "under 1%" : percent(wins));
  };
  const quoted = standing.priced.some(hasOwnTerms);
  const effective = (option: PricedOption) => {
    const each = effectiveRate(option);
    return quoted && each !== undefined && rate(each);
  };
  const ask = (option: PricedOption) => {
    const flip = hasOwnTerms(option) && askFor(option.id, standing.result, standing.insights);
    return flip && askWords(flip)[0];
  };
  return byOption(
    standing,
    [["What, and from whom", deal]],
    [
      ["Price dated", ({ price_as_of: day }) => day && date(day)],
      ["Done", ({ finish_day: day }) => day && dateIn(day)],
      ["Odds of winning", chance],
      ["A chip-hour of work", effective],
      ["Price to ask", ask],
    ],
  );
}

const delayOf = ({ lines }: PricedOption) => lines.find(({ id }) => id === "delay")?.amount_usd ?? 0;

/** It is paid, and saves tax, whichever option is chosen. */
const paidAnyway = (option: PricedOption) =>
  owedAnywayOf(option) * (1 + (option.lines.find(({ id }) => id === "tax")?.rate_usd ?? 0));

/** Other cash that is no cost of this work: a fleet beyond a job's share, or the value left in hardware. */
const beyondCost = (option: PricedOption) => cashOf(option) - (option.total_usd - delayOf(option)) - paidAnyway(option);

const isJob = ({ days }: PricedOption) => days !== undefined;

/** An option that ties up no money has nothing to pay back. */
const payback = ({ id, committed_usd: owed, payback_month: month }: PricedOption, { result }: Standing) =>
  result.payback_against && id !== result.payback_against && owed ? paybackWords(month) : undefined;

export function cashTable(standing: Standing): MemoTable {
  return byOption(
    standing,
    [],
    [
      ["Due on signing", ({ upfront_usd: due }) => due && usd(due)],
      ["Owed whatever happens", ({ committed_usd: owed }) => owed && usd(owed)],
      ["Cash in all", (option) => usd(cashOf(option))],
      ["Cost in today's money", ({ present_usd }) => usd(present_usd)],
      ["Payback", (option) => payback(option, standing)],
    ],
  );
}

const PERIODS_SHOWN = 6;

/** Only where some option has terms of its own. Any later years share the last column. */
export function paymentsTable(standing: Standing): MemoTable {
  const options = shownIn(standing);
  if (!options.some(hasOwnTerms)) return { columns: [], rows: [] };
  const periods = options.map(paymentsOf).reduce((most, each) => (each.length > most.length ? each : most));
  const headings = periods.slice(0, PERIODS_SHOWN).map(({ period }) => period);
  if (periods.length > PERIODS_SHOWN) headings[PERIODS_SHOWN - 1] = "Later";
  const row = (name: string, option: PricedOption, key: "paid" | "signedFor") => {
    const sums = headings.map(() => 0);
    for (const [place, payment] of paymentsOf(option).entries())
      sums[Math.min(place, PERIODS_SHOWN - 1)] += payment[key];
    return [name, ...sums.map((sum) => (sum === 0 ? "–" : usd(sum)))];
  };
  return {
    columns: ["Option", ...headings],
    rows: options.flatMap((option) => [
      row(standing.Name(option.id), option, "paid"),
      ...(option.committed_usd ? [row("– signed for", option, "signedFor")] : []),
    ]),
  };
}

/** Why cash and cost differ, for each option in which they do. */
export function cashNotes(standing: Standing): string[] {
  const { name, result } = standing;
  const options = shownIn(standing);
  const differences = options
    .filter((option) => beyondCost(option) >= 1)
    .map((option) =>
      isJob(option)
        ? `For ${name(option.id)} the cash is that of the whole fleet over ${months((option.payments_usd?.length ?? 1) - 1)}, and the cost is this job's share.`
        : `For ${name(option.id)} the cost is net of ${usd(beyondCost(option))} that the hardware is still worth.`,
    );
  const waiting = options.filter(delayOf).map(({ id }) => name(id));
  const owing = options.filter(paidAnyway).map(({ id }) => name(id));
  const yearly = Number(result.inputs?.["finance.discount_rate"]?.value);
  const discounted = yearly > 0 && options.some(({ total_usd, present_usd }) => total_usd !== present_usd);
  return [
    ...differences,
    owing.length > 0 && `For ${list(owing)} the cash holds money that is owed anyway, and the cost does not.`,
    waiting.length > 0 && `The price put on waiting for ${list(waiting)} is a cost, and no cash.`,
    discounted && `In the cost, later payments are discounted at ${percent(yearly)} a year.`,
    options.some((option) => payback(option, standing)) && `Payback is against ${name(result.payback_against ?? "")}.`,
  ].filter((note) => typeof note === "string");
}

function largestLines({ lines, total_usd }: PricedOption): Line[] {
  const size = ({ amount_usd }: Line) => Math.abs(amount_usd);
  const large = lines.filter((line) => size(line) > SMALLEST_LINE_SHARE * total_usd);
  return large.toSorted((a, b) => size(b) - size(a)).slice(0, LINES_SHOWN);
}

/** From the lines to the total, then to the decision's figure, then to the cash. */
export function reconciledBill(option: PricedOption): MemoTable {
  const { total_usd: total, present_usd: present } = option;
  const money = fromUsd(option.price_usd ?? total) < 1000 ? usdCents : usdExact;
  const rows: string[][] = [];
  const totals: number[] = [];
  const isNothing = (amount: number) => money(amount) === money(0);
  const item = (name: string, amount: number, working = "") => {
    if (!isNothing(amount)) rows.push([name, working, money(amount)]);
  };
  const sum = (name: string, amount: number) => totals.push(rows.push([name, "", money(amount)]) - 1);

  const lines = largestLines(option);
  for (const line of lines) item(line.label, line.amount_usd, lineWords(line));
  item("Smaller items", total - lines.reduce((listed, line) => listed + line.amount_usd, 0));
  const discount = present - total;
  const totalIsCash = isNothing(cashOf(option) - total);
  if (!isNothing(discount)) {
    sum(totalIsCash ? "Cash in all" : "Total", total);
    item("Discounting to today's money", discount);
  }
  sum(`Cost, as in the decision (${usd(present)})`, present);
  if (!totalIsCash) {
    item("Discounting, added back", -discount);
    item("The price of waiting, which is no cash", -delayOf(option));
    item("Paid in any case, less any tax saved", paidAnyway(option));
    item(isJob(option) ? "The rest of the fleet, for other work" : "Value still in the hardware", beyondCost(option));
    sum("Cash in all", cashOf(option));
  }
  return { columns: ["Item", "Quantity × rate", "Amount"], rows, prose: 2, totals };
}

/** Each option's main price, which is that of its largest line; then whatever else brings a new source. */
export function citedIn(standing: Standing, assumptions: Cited[]): Cited[] {
  const { leader, name } = standing;
  const prices = shownIn(standing).flatMap((option) =>
    largestLines(option)
      .slice(0, 1)
      .map((line) => ({ ...line, label: `the price of ${name(option.id)}` })),
  );
  const newTo = (cited: Cited[], more: Cited[]) =>
    more.filter(({ source }) => !cited.some((earlier) => earlier.source === source));
  const inputs = [...prices, ...newTo(prices, assumptions)];
  return [...inputs, ...newTo(inputs, leader ? largestLines(leader) : [])];
}

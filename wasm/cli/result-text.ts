import type { OptionResult, PricedOption, Result } from "../types.ts";
import { caveatTags, ROLE_WORDS, STATUS_WORDS } from "../wording/caveats.ts";
import {
  askFor,
  askWords,
  currencyWords,
  effectiveRate,
  hasOwnTerms,
  termsWords,
  unspentWords,
} from "../wording/contracts.ts";
import { fromUsd, isDollar, unitShown } from "../wording/currency.ts";
import { PURCHASES, plural, rate } from "../wording/format.ts";
import { isPlan } from "../wording/plan.ts";
import { reasonSentence, remedyLabel } from "../wording/reasons.ts";
import { verdictSentences } from "../wording/sentences.ts";
import type { Facts } from "../wording/standing.ts";
import type { FieldAt } from "./facts.ts";
import { blocks, money, number, percent, tableOf } from "./format.ts";
import { ordersText } from "./plan-text.ts";

const isPriced = (option: OptionResult): option is PricedOption => option.status === "ok";

const priced = (cell: (option: PricedOption) => string) => (option: OptionResult) =>
  isPriced(option) ? cell(option) : "-";

const TOTALS = {
  Nodes: priced((option) => number(option.nodes)),
  Days: priced((option) => number(option.days)),
  "Done on day": priced((option) => number(option.finish_day)),
  Total: priced((option) => money(option.total_usd)),
  "Present value": priced((option) => money(option.present_usd)),
  "If fast": priced((option) => (option.low_usd === option.high_usd ? "-" : money(option.low_usd))),
  "If slow": priced((option) => (option.low_usd === option.high_usd ? "-" : money(option.high_usd))),
};

const NAMES = {
  Id: ({ id }: OptionResult) => id,
  Option: ({ label }: OptionResult) => label,
  Region: ({ region = "" }: OptionResult) => region,
};

const caveats = (option: OptionResult) =>
  isPriced(option) ? caveatTags(option).join("; ") : STATUS_WORDS[option.status];

function bestFirst({ decision, options }: Result): OptionResult[] {
  return [
    ...decision.order.flatMap((id) => options.filter((option) => option.id === id)),
    ...options.filter((option) => !isPriced(option)),
  ];
}

function reasonAndRemedies(option: OptionResult, fieldAt: FieldAt): string[] {
  if (!option.reason_code) return [];
  const remedies = (isPriced(option) ? [] : (option.remedies ?? [])).map(
    (remedy) => `  ${remedyLabel(remedy, fieldAt(remedy.input))} (${remedy.input} = ${JSON.stringify(remedy.value)}).`,
  );
  return [`${option.id}: ${reasonSentence(option)}`, ...remedies];
}

function bill(option: PricedOption): string {
  const lines = tableOf(option.lines, {
    Line: (line) => line.label,
    Quantity: (line) => number(line.dimension === "money" ? fromUsd(line.quantity) : line.quantity),
    Unit: (line) => unitShown(line.unit),
    Rate: (line) => (line.dimension === "money" ? percent : rate)(line.rate_usd),
    Amount: (line) => money(line.amount_usd),
    From: (line) => [line.origin, line.as_of ?? []].flat().join(", "),
  });
  return `${option.id}: ${option.label}\n${[lines, ...(option.notes ?? [])].join("\n").replace(/^/gm, "  ")}`;
}

/** Only where there are quotes, terms or allowances to compare. */
function contracts(options: PricedOption[], { result, insights }: Facts): string {
  if (!options.some((option) => hasOwnTerms(option) || option.allowances)) return "";
  return tableOf(options, {
    Id: NAMES.Id,
    Terms: termsWords,
    Price: (option) => money(option.price_usd),
    "Due on signing": (option) => money(option.upfront_usd),
    "Signed for": (option) => money(option.committed_usd),
    "Effective, a chip-hour": (option) => money(effectiveRate(option)),
    "Wins at": ({ id }) => {
      const ask = askFor(id, result, insights);
      return ask ? askWords(ask)[0] : "";
    },
    Unspent: unspentWords,
  });
}

function footnotes({ warnings, prices: { oldest, newest } }: Result): string[] {
  const dates = oldest === newest ? oldest : `${oldest} to ${newest}`;
  return [
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...(dates ? [`Prices as of ${dates}.`] : []),
    ...(isDollar() ? [] : [`Money is in ${currencyWords()}.`]),
  ];
}

export function resultText(facts: Facts, fieldAt: FieldAt, withBills: boolean): string {
  const { result } = facts;
  const options = bestFirst(result);
  return blocks(
    verdictSentences(facts),
    tableOf(options, { ...NAMES, ...TOTALS, Caveats: caveats }),
    contracts(options.filter(isPriced), facts),
    options.flatMap((option) => reasonAndRemedies(option, fieldAt)),
    ...options.filter(isPlan).map(ordersText),
    ...(withBills ? options.filter(isPriced).map(bill) : []),
    footnotes(result),
  );
}

/** `facts` are about the same options, as a scenario of their own. */
export function shortlistText(result: Result, facts: Facts, fieldAt: FieldAt): string {
  const options = bestFirst(result);
  const { Nodes, "Done on day": done, "Present value": present } = TOTALS;
  return blocks(
    verdictSentences(facts),
    tableOf(options, {
      ...NAMES,
      Instance: ({ instance = "" }) => instance,
      ...{ Nodes, "Done on day": done, "Present value": present },
      Role: ({ roles = [] }) => roles.map((role) => ROLE_WORDS[role]).join("; "),
      Caveats: caveats,
    }),
    options.flatMap((option) => reasonAndRemedies(option, fieldAt)),
    ...options.filter(isPlan).map(ordersText),
    footnotes(result),
  );
}

const purchaseOf = ({ kind, purchase, term_months: term }: OptionResult) =>
  `${purchase ? PURCHASES[purchase] : kind}${term ? `, ${plural(term, "month")}` : ""}`;

export function rankingText(result: Result, top: number): string {
  const offers = result.options.filter(isPriced);
  const shown = offers.slice(0, top);
  const unpriced = result.options.length - offers.length;
  return blocks(
    tableOf(shown, {
      "#": (_, index) => number(index + 1),
      Chip: (offer) => offer.accelerator_name ?? "",
      Provider: (offer) => offer.provider ?? "",
      Instance: (offer) => offer.instance ?? "",
      Region: (offer) => offer.region ?? "",
      Purchase: (offer) => purchaseOf(offer),
      ...TOTALS,
      Caveats: caveats,
    }),
    [
      `${shown.length} of ${number(offers.length)} priced offers; ${number(unpriced)} more are incomplete or infeasible.`,
      "--json gives every offer, with its reason. `flopcost recommend` picks among those with no caveat.",
    ],
    footnotes(result),
  );
}

// The words in which sellers state a quote's unit, kind and term.

import type { Purchase } from "../types.ts";
import { CURRENCY, currenciesIn } from "./currency.ts";
import { HOURS_PER_MONTH } from "./spread.ts";
import { words } from "./table.ts";

export type Per = "gpu" | "node";
export type Period = "second" | "minute" | "hour" | "day" | "week" | "month" | "year" | "term";
export type Deal = Purchase | "buy" | "lease";

export const HOURS_IN = {
  second: 1 / 3600,
  minute: 1 / 60,
  hour: 1,
  day: 24,
  week: 168,
  month: HOURS_PER_MONTH,
  year: 12 * HOURS_PER_MONTH,
};

/** All that some text says of a price. */
export interface Terms {
  per?: Per;
  period?: Period;
  deal?: Deal;
  months?: number;
  /** The share of the price that is paid at signing. */
  prepaid?: number;
  currencies: string[];
  /** It names two terms, two periods or two kinds of purchase. */
  isMixed: boolean;
  /** The words that were not understood. */
  rest: string;
}

export const YES = /^(?:yes|y|true|x)$/i;
export const NO = /^(?:no|n|false)$/i;

const COUNTS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const LENGTH = String.raw`(\d{1,3}(?:[.,]\d)?|${COUNTS.join("|")})`;
const SPAN = String.raw`(y|yrs?|years?|jahre?|ans?|m|mos?|mths?|months?|monate?|mois|w|wks?|weeks?|d|days?)\b`;
const TERM = new RegExp(String.raw`(?<![\w.,$€£])${LENGTH}[ -]?${SPAN}`, "g");
/** Lengths of time and schedules that are no term. */
const BESIDE_THE_POINT = new RegExp(
  [
    String.raw`\b(?:valid\w*|expires?|deliver\w*|lead time|ships?|ready|available|warranty|notice)\b[a-z :]{0,12}(?:\d+ ?(?:-|to) ?)?${LENGTH}[ -]?${SPAN}`,
    `${LENGTH}[ -]?${SPAN}'? (?:warranty|support|lead time|delivery|notice)`,
    String.raw`\b(?:billed|paid|invoiced) (?:monthly|hourly|by the \w+|per \w+)(?: in (?:advance|arrears))?|\b(?:monthly|per.(?:second|minute)) billing|\bnet ?\d0\b`,
    String.raw`\b(?:ex|excl\w*|plus|before|without)\.? (?:vat|tax\w*)|\b(?:no|zero|free) (?:up.?front|prepay\w*|set.?up(?: fees?)?|egress(?: fees?)?)`,
  ].join("|"),
  "g",
);
const PREPAY = String.raw`(?:up.?front|pre.?pa\w+|deposit|down(?: payment)?|in advance|at signing)`;
const PREPAID = new RegExp(
  String.raw`(?:(\d+(?:\.\d+)?) ?%|\b(?:all|full\w*)) ?(?:paid )?${PREPAY}|${PREPAY}:? (?:of )?(\d+(?:\.\d+)?) ?%`,
  "g",
);
const DEALS: [Deal, RegExp][] = [
  [
    "on_demand",
    /\b(?:on ?demand|payg|pay as you go|no (?:commit\w*|contract|term|minimum)|non ?(?:pre ?emptible|interruptible)|uninterruptible)\b/g,
  ],
  ["spot", /\b(?:spot|pre ?emptible|interruptible|low priority)\b/g],
  ["capacity_block", /\bcapacity ?blocks?\b|^block$/g],
  ["lease", /\bleas(?:e|ed|ing)\b/g],
  ["commitment", /\b(?:commit\w*|reserv\w*|savings plan)\b/g],
  ["buy", /\b(?:buy|purchase|to own|capex|outright|kauf)\b|^own(?:ed)?$/g],
];
const PERS: [Per, RegExp][] = [
  // "8-GPU node" is a node.
  ["node", /\b(?:\d+ ?x? ?gpus? )?(?:node|server|instance|machine|system|host|vm)s?\b/g],
  ["gpu", /\b(?:gpu|accelerator|chip|card|tpu)s?\b/g],
];
const PERIODS: [Period, RegExp][] = [
  ["second", /\bsec(?:onds?)?\b/g],
  ["minute", /\bminutes?\b/g],
  ["hour", /\b(?:1 )?(?:h|hrs?|hours?|hourly|stunde|std|heure)\b/g],
  ["day", /\b(?:days?|daily)\b/g],
  ["week", /\b(?:wk|weeks?|weekly)\b/g],
  ["month", /\b(?:mo|mth|months?|monthly|monat|mois|mrc)\b/g],
  ["year", /\b(?:yr|years?|yearly|annum|annual|annually)\b/g],
];
const FILLER =
  /\b(?:per|pro|par|a|an|the|for|of|in|on|at|with|and|is|are|all|each|our|price[sd]?|pricing|preis|prix|rates?|costs?|amount|quoted?|unit|list|net|terms?|contract|min|minimum|based|assumes?|requires?|required|fixed|rent\w*|standard|instances?|options?|offers?|notes?|none|only)\b|[$#]/g;

function monthsOf(length: string, unit: string): number {
  const count = COUNTS.indexOf(length) + 1 || Number(length.replace(",", "."));
  const hours = { y: HOURS_IN.year, j: HOURS_IN.year, a: HOURS_IN.year, w: HOURS_IN.week, d: HOURS_IN.day }[unit[0]];
  return (count * (hours ?? HOURS_PER_MONTH)) / HOURS_PER_MONTH;
}

function read(written: string): Terms {
  const months = new Set<number>();
  let prepaid: number | undefined;
  const term = (length: number) => `${months.add(length) && ""} `;
  const spaced = written
    .replace(/([a-z])([A-Z][a-z]|[GT]PU|USD|EUR)/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  const unpriced = spaced
    .replace(BESIDE_THE_POINT, " ")
    .replace(PREPAID, (_, before, after) => {
      prepaid = Number(before ?? after ?? 100) / 100;
      return " ";
    })
    .replace(/(\d+) ?(?:-|–|to|or|\/) ?(?=\d+[ -]?[ymw])/g, (_, length) => term(-length))
    .replace(TERM, (_, length, unit) => term(monthsOf(length, unit)))
    .replace(/\b(?:annual|yearly)(?= (?:commit|contract|term|reserv|plan|agreement))/g, () => term(12))
    .replace(/(\b(?:h|hr|hour|hourly|mo|month)\b.*)\b(?:annual|yearly)\b/, (_, before) => before + term(12))
    .replace(/\bmonth.to.month\b|\bmonthly(?= (?:commit|contract|term|reserv|plan))/g, () => term(1))
    .replace(
      /(?:\/ ?|\bper |gpu[ -])(min|s)\b/g,
      (whole, unit) => whole.slice(0, -unit.length) + (unit === "s" ? "second" : "minute"),
    )
    .replace(CURRENCY, " ");
  let rest = words(unpriced).replace(/\b(gpu|node)(h|hrs?|hours?|months?)\b/g, "$1 $2");
  const isWholeTerm = months.size === 0 && /\b(?:term|contract)\b/.test(rest);
  const isContract = /^contract$/.test(rest);
  const take = <T>(patterns: [T, RegExp][]) =>
    patterns.flatMap(([value, pattern]) => {
      const before = rest;
      rest = rest.replace(pattern, " ");
      return rest === before ? [] : [value];
    });
  const [deals, pers, periods] = [take(DEALS), take(PERS), take(PERIODS)];
  return {
    ...{ per: pers[0], period: periods[0] ?? (isWholeTerm && !isContract ? "term" : undefined) },
    ...{ deal: deals[0] ?? (isContract ? "commitment" : undefined), months: [...months].at(-1), prepaid },
    currencies: currenciesIn(spaced),
    isMixed: months.size > 1 || periods.length > 1 || deals.length > (deals[0] === "lease" ? 2 : 1),
    rest: rest.replace(FILLER, " ").replace(/ +/g, " ").trim(),
  };
}

const known = new Map<string, Terms>();

export function termsIn(text: string): Terms {
  if (known.size > 5000) known.clear();
  const terms = known.get(text) ?? read(text.slice(0, 500));
  known.set(text, terms);
  return terms;
}

const CHARGE =
  /\b(?:fees?|set ?up|install\w*|surcharges?|deposit|up ?front|pre ?pa\w+|discount|rebate|off|egress|storage|extra|plus)\b/;

/** Prose that names an amount of money beside the price, or a price that is not what it seems. */
export function namesCharge(text: string): boolean {
  const { rest } = termsIn(text);
  const hasAmount = /\p{Sc} ?\d|\d ?(?:\p{Sc}|%|usd|eur)/iu.test(text) && /\d/.test(rest);
  return (
    (hasAmount && (CHARGE.test(rest) || /\p{Sc}/u.test(text))) ||
    /\bincl\w* (?:\d+ ?% )?(?:vat|tax)|\b(?:thousands|cents|000s)\b/.test(rest)
  );
}

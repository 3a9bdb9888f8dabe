import { EXCHANGE } from "../exchange.ts";
import { numberFrom } from "./answers.ts";
import { question, quoted, Refusal } from "./refusal.ts";
import type { ImportOptions, Question } from "./types.ts";

const NAMES: Record<string, string> = {
  USD: String.raw`\bus ?\$|\$ ?us\b|\b(?:us|u\.s\.) dollars?`,
  CAD: String.raw`\bca?\$|canadian dollars?`,
  AUD: String.raw`\bau?\$|australian dollars?`,
  NZD: String.raw`\bnz\$`,
  HKD: String.raw`\bhk\$`,
  SGD: String.raw`\bsg?\$|singapore dollars?`,
  TWD: String.raw`\bnt\$`,
  BRL: String.raw`\br\$`,
  EUR: String.raw`€|\beuros?\b`,
  GBP: String.raw`£|\bpounds?(?: sterling)?\b|\bsterling\b`,
  INR: String.raw`₹|\brupees?\b|\brs\b`,
  KRW: "₩",
  JPY: String.raw`\byen\b|円`,
  CNY: String.raw`\b(?:yuan|rmb)\b|元`,
  CHF: String.raw`\bfrancs?\b`,
};
const CODES =
  "usd|eur|gbp|jpy|cny|inr|chf|cad|aud|nzd|hkd|sgd|twd|krw|brl|mxn|sek|nok|dkk|pln|czk|huf|ils|aed|sar|zar|myr|thb|idr";
/** Its groups are the entries of NAMES, then a code, then a sign that several currencies share. */
export const CURRENCY = new RegExp(
  `${Object.values(NAMES)
    .map((pattern) => `(${pattern})`)
    .join("|")}|(?<![a-z])(${CODES})(?![a-z])|(\\p{Sc}|\\bkr\\b|\\bdollars?\\b|\ufffd)`,
  "giu",
);
const WRITTEN_WITH_DOLLAR = /USD|CAD|AUD|NZD|HKD|SGD|TWD|MXN/;

/** The currencies that some text names, each as its code, or as a sign such as "$" or "¥" that does not settle it. */
export function currenciesIn(text: string): string[] {
  const codes = Object.keys(NAMES);
  const found = [...text.matchAll(CURRENCY)].map(([whole, ...groups]) => {
    return codes[groups.findIndex(Boolean)] ?? whole.toUpperCase().replace(/^DOLLARS?$/, "$");
  });
  return [...new Set(found)];
}

/** Turns amounts into US dollars, and shows each rate that it uses. */
export class Exchange {
  private readonly rates = new Map([["USD", 1]]);

  constructor(
    private readonly options: ImportOptions,
    private readonly notes: Set<string>,
    private readonly adjustments: Question[],
  ) {}

  /** One currency from what is said of an amount, the nearest to it first. With nothing said, it is US dollars. */
  settle(said: string[]): string {
    const answer = this.options.currency?.toUpperCase();
    const all = answer ? [...said, answer] : said;
    const [nearest = "USD"] = all;
    const codes = all.filter((each) => /^[A-Z]{3}$/.test(each));
    if (nearest === "$") return codes.find((code) => WRITTEN_WITH_DOLLAR.test(code)) ?? "USD";
    const code = all.length === 0 ? "USD" : codes.find((each) => each === nearest || each !== "USD" || each === answer);
    if (code) return code;
    throw new Refusal(
      `${quoted(nearest)} does not say which currency.`,
      "",
      question("currency", "What is the currency's code, such as JPY?"),
    );
  }

  /** What one dollar buys. */
  perUsd(code: string): number {
    const known = this.rates.get(code);
    if (known) return known;
    const answer = String(this.options.perUsd ?? "");
    if (!answer.includes("=") && answer !== "" && this.rates.size > 1) {
      throw new Refusal(
        'There are several currencies, so give each rate with its code: "EUR=0.9; GBP=0.75".',
        "perUsd",
      );
    }
    const asked = question("perUsd", `How many ${code} does one US dollar buy?`);
    const own = answer.includes("=") ? new RegExp(`${code} *= *([^;]+)`, "i").exec(answer)?.[1] : answer;
    const given = numberFrom(own, asked);
    const rate = given ?? EXCHANGE.per_usd[code];
    if (!rate) throw new Refusal(`The amounts are in ${code}, for which there is no built-in rate.`, "", asked);
    this.notes.add(
      `Amounts in ${code} are converted at ${rate} to the US dollar, ${given ? "your rate" : `the ECB's rate of ${EXCHANGE.as_of}`}.`,
    );
    if (this.rates.size === 1)
      this.adjustments.push({ ...asked, prompt: `For another rate, how many ${code} does one US dollar buy?` });
    this.rates.set(code, rate);
    return rate;
  }
}

/** Which currency a typed sum is in. */
import { EXCHANGE } from "../../pricing/exchange.ts";
import type { Currency } from "../../wasm/types.ts";
import { currencySign } from "../../wasm/wording/currency.ts";

const WORDS: Record<string, string> = { USD: "us\\$|\\$us|dollars?", EUR: "euros?", GBP: "pounds?" };

function marksOf(code: string): string {
  const sign = currencySign(code).trim().replace("$", "\\$");
  return [code, WORDS[code], sign].filter(Boolean).join("|");
}

/** Only whole words, so that "CA$" is not taken for "A$" or "$". */
const matcher = (marks: string) => new RegExp(`(?<![a-z])(?:${marks})(?![a-z])`, "gi");

/**
 * The text without its currency, and that currency: the box's `own` unless another listed one is named. A bare "$" or
 * "¥" is the box's own where that has such a sign.
 */
export function withoutCurrency(text: string, own: Currency): [bare: string, typedIn: Currency] {
  const ownMarks = `${marksOf(own.code)}|${currencySign(own.code).trim().slice(-1).replace("$", "\\$").replace(/\w/, "(?!)")}`;
  const listed = Object.entries(EXCHANGE.per_usd).map(([code, per_usd]) => ({ code, per_usd, as_of: EXCHANGE.as_of }));
  for (const typedIn of [own, ...listed]) {
    const bare = text.replace(matcher(typedIn === own ? ownMarks : marksOf(typedIn.code)), " ");
    if (bare !== text) return [bare.trim(), typedIn];
  }
  return [text, own];
}

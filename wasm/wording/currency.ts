/** The currency in which money is shown and typed. Every figure that the program holds stays in US dollars. */
import type { Currency } from "../types.ts";

export const DOLLAR: Currency = { code: "USD", per_usd: 1 };

let chosen: () => Currency | undefined = () => undefined;

/** It is a function so that on the page it can read a signal, which redraws whatever has printed money. */
export function showMoneyIn(source: typeof chosen): void {
  chosen = source;
}

export const currency = () => chosen() ?? DOLLAR;

export const isDollar = ({ code }: Currency = currency()) => code === DOLLAR.code;

/** Enough to bring back a typed figure exactly after its trip through dollars. */
const DIGITS_KEPT = 11;

export const fromUsd = (usd: number, { per_usd: rate } = currency()) =>
  rate === 1 ? usd : Number((usd * rate).toPrecision(DIGITS_KEPT));

export const toUsd = (amount: number, { per_usd: rate } = currency()) => amount / rate;

const written = new Map<string, string>();

function part(code: string, currencyDisplay: "symbol" | "name"): string {
  const key = `${code} ${currencyDisplay}`;
  if (!written.has(key)) {
    const parts = new Intl.NumberFormat("en-US", { style: "currency", currency: code, currencyDisplay }).formatToParts(
      2,
    );
    const beside = currencyDisplay === "symbol" ? ["currency", "literal"] : ["currency"];
    written.set(key, parts.flatMap(({ type, value }) => (beside.includes(type) ? value : [])).join(""));
  }
  return written.get(key) ?? code;
}

/** What stands before the digits: "$", "€", "CHF ". */
export const currencySign = (code = currency().code) => (code === DOLLAR.code ? "$" : part(code, "symbol"));

/** "US dollars", "euros". */
export const currencyName = (code = currency().code) => (code === DOLLAR.code ? "US dollars" : part(code, "name"));

/** "USD per node-hour" as "EUR per node-hour". */
export const unitShown = (unit: string) => unit.replace(/^USD/, currency().code);

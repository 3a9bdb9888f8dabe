/** The listed currencies, and a rate typed in place of a listed one. */
import { EXCHANGE } from "../../../pricing/exchange.ts";
import type { Currency } from "../../../wasm/types.ts";
import { currency, currencyName } from "../../../wasm/wording/currency.ts";
import { capitalised, date } from "../../../wasm/wording/format.ts";
import { listedCurrency } from "../../store/store.ts";
import { readField } from "../../ui/reading.ts";

/** A scenario file may name a currency that is not listed. */
export function CurrencyOptions() {
  const codes = new Set([...Object.keys(EXCHANGE.per_usd), currency().code]);
  return (
    <>
      {[...codes].map((code) => (
        <option value={code}>
          {capitalised(currencyName(code))} ({code})
        </option>
      ))}
    </>
  );
}

/** A typed rate is dated today. An empty box goes back to the listed one. */
export function readRate(text: string, code: string): { currency: Currency } | { problem: string } {
  const reading = readField(text, { type: "number", min: 1e-6, max: 1e9 }, { ranges: false });
  if ("problem" in reading) return reading;
  if (reading.value !== undefined)
    return { currency: { code, per_usd: reading.value, as_of: new Date().toLocaleDateString("sv") } };
  return Object.hasOwn(EXCHANGE.per_usd, code) ? { currency: listedCurrency(code) } : { problem: "Enter a rate." };
}

export function rateSource({ code, per_usd: rate, as_of: day }: Currency): string {
  if (rate === EXCHANGE.per_usd[code] && day === EXCHANGE.as_of) return `${EXCHANGE.source}, ${date(day)}.`;
  return day ? `A rate of ${date(day)}.` : "This rate has no date.";
}

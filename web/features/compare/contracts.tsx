/** The rows that set contracts side by side. Each appears only once some option has such terms. */
import type { PricedOption, Result } from "../../../wasm/types.ts";
import {
  askFor,
  askWords,
  effectiveRate,
  hasOwnTerms,
  termsWords,
  unspentWords,
} from "../../../wasm/wording/contracts.ts";
import { date, rate, usd } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { type Measure, shown } from "../../parts/charts/options.tsx";
import { useAnalysis } from "../../store/analysis.ts";

/** A figure with each remark on a line under it. */
const stacked = ([first, ...remarks]: string[]) => (
  <>
    {first}
    {remarks.map((remark) => (
      <span class="meaning">{remark}</span>
    ))}
  </>
);

function PriceToAsk({ id, result }: { id: string; result: Result }) {
  const { value, pending } = useAnalysis("insights");
  const ask = askFor(id, result, value);
  const words = ask ? askWords(ask) : [pending ? "…" : "none found"];
  return <span class={pending ? "pending" : undefined}>{stacked(words)}</span>;
}

function terms(option: PricedOption) {
  const words = termsWords(option);
  const quoted = option.quoted_on && option.quoted_on !== "undated" ? [`quoted ${date(option.quoted_on)}`] : [];
  return words ? stacked([...words.split(", "), ...quoted]) : undefined;
}

function quoteRows(result: Result): Measure<PricedOption>[] {
  const { winner } = result.decision;
  return [
    { name: "Terms", of: terms },
    {
      name: "Effective rate",
      meaning: "present cost of a chip-hour of work",
      of: (option) => shown(effectiveRate(option), rate),
    },
    {
      name: "Price to ask",
      meaning: "to beat the winner",
      of: (option) =>
        winner && option.id !== winner && hasOwnTerms(option) && !option.conditional && option.kind !== "hybrid" ? (
          <PriceToAsk id={option.id} result={result} />
        ) : undefined,
    },
  ];
}

const RELIEF: Measure<PricedOption>[] = [
  {
    name: "Total price",
    meaning: "not discounted",
    of: (option) => usd(option.price_usd ?? option.total_usd),
  },
  { name: "New money", meaning: "after credits, money owed anyway and tax", of: (option) => usd(option.total_usd) },
];

const UNSPENT: Measure<PricedOption> = {
  name: "Left unspent",
  of: (option) => unspentWords(option) || undefined,
};

export function contractRows(result: Result): Measure<PricedOption>[] {
  const options = pricedIn(result);
  return [
    ...(options.some(hasOwnTerms) ? quoteRows(result) : []),
    ...(options.some(({ price_usd }) => price_usd !== undefined) ? RELIEF : []),
    UNSPENT,
  ];
}

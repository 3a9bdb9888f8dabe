/** The rows of the side-by-side table. */
import type { PricedOption, Result, WorkloadKind } from "../../../wasm/types.ts";
import { dateIn, duration, number, rate, usd } from "../../../wasm/wording/format.ts";
import { fleet, paybackWords, RATE_NAMES } from "../../parts/charts/option-summary.ts";
import { type Measure, shown } from "../../parts/charts/options.tsx";
import { inputAt, nameOf } from "../../store/store.ts";
import { BreakEvenCell, UTILIZATION } from "./break-even-cell.tsx";

type Row = Measure<PricedOption>;

const LONGEST_DATED_DAYS = 36_500;

const FLEET: Row = { name: "Fleet", of: (option) => (option.kind === "api" ? undefined : fleet(option)) };

const TIME: Row[] = [
  { name: "Takes", of: ({ days }) => shown(days, duration) },
  { name: "Done by", of: ({ days }) => (days !== undefined && days < LONGEST_DATED_DAYS ? dateIn(days) : undefined) },
];

const RATES: Row[] = [
  { name: RATE_NAMES.sticker, of: ({ rates }) => shown(rates?.sticker_usd, rate) },
  { name: RATE_NAMES.allIn, of: ({ rates }) => shown(rates?.all_in_usd, rate) },
];

const CASH: Row[] = [
  { name: "Due on signing", of: ({ upfront_usd: due }) => (due ? usd(due) : undefined) },
  { name: "Cash committed", of: ({ committed_usd: owed }) => (owed ? usd(owed) : undefined) },
];

function againstRenting({ payback_against: against }: Result): Row[] {
  if (!against) return [];
  const steady = typeof inputAt(UTILIZATION)?.value === "number";
  return [
    {
      name: "Pays back",
      meaning: `against ${nameOf(against)}`,
      of: ({ id, payback_month }) => (id === against ? undefined : paybackWords(payback_month)),
    },
    {
      name: "Cheaper at a utilisation",
      of: ({ id, kind }) =>
        steady && id !== against && kind !== "hybrid" ? <BreakEvenCell id={id} against={against} /> : undefined,
    },
  ];
}

export const MEASURES: Record<WorkloadKind, (result: Result) => Row[]> = {
  training: () => [
    FLEET,
    ...TIME,
    { name: "Tokens a second per chip", of: ({ training }) => shown(training?.tokens_per_s_per_accelerator, number) },
    ...RATES,
    ...CASH,
  ],
  capacity: (result) => [FLEET, ...RATES, ...CASH, ...againstRenting(result)],
  inference: () => [
    FLEET,
    { name: "A month", of: ({ monthly_usd }) => shown(monthly_usd, usd) },
    {
      name: "A million tokens in",
      of: ({ token_prices: prices }) => shown(prices?.usd_per_million_input_tokens, rate),
    },
    {
      name: "A million tokens out",
      of: ({ token_prices: prices }) => shown(prices?.usd_per_million_output_tokens, rate),
    },
    ...CASH,
  ],
  run: () => [
    FLEET,
    ...TIME,
    ...RATES,
    { name: RATE_NAMES.useful, of: ({ rates }) => shown(rates?.useful_usd, rate) },
    ...CASH,
  ],
};

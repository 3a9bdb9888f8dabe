/** One row for each option, with every figure that the page's tables give. A column that no option fills is left out. */
import type { AllowanceUse, Category, Odds, OptionResult, PricedOption, Result } from "../../../wasm/types.ts";
import { gapWords } from "../../../wasm/wording/causes.ts";
import { caveatClauses } from "../../../wasm/wording/caveats.ts";
import {
  askFor,
  creditsOf,
  effectiveRate,
  hasOwnTerms,
  owedAnywayOf,
  priceUnit,
  taxSavedOf,
  termsWords,
} from "../../../wasm/wording/contracts.ts";
import { PURCHASES } from "../../../wasm/wording/format.ts";
import { sellerOf } from "../../../wasm/wording/names.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { standingOf } from "../../../wasm/wording/standing.ts";
import { bestWord, statusWord } from "../../parts/charts/option-summary.ts";
import { amount, type Cell, type Column, price, type Report, type Table } from "./report.ts";

type Measure = [Column, (option: PricedOption, odds: Odds | undefined) => Cell | undefined];

const share = (name: string) => `${name} (share of 1)`;

/** All that leaves the bank, less any sale. */
export const cashOf = ({ payments_usd = [] }: PricedOption) => payments_usd.reduce((sum, paid) => sum + paid, 0);

const CATEGORIES: Category[] = ["compute", "hardware", "facility", "storage", "network", "people", "services", "other"];

const ODDS: Measure[] = [
  [amount("Present value, P10"), (_, odds) => odds?.p10_usd],
  [amount("Present value, P50"), (_, odds) => odds?.p50_usd],
  [amount("Present value, P90"), (_, odds) => odds?.p90_usd],
  [share("Chance of being cheapest"), (option, odds) => (option.conditional ? null : odds?.chance_cheapest)],
  [share("Chance of winning"), (option, odds) => (option.conditional ? null : odds?.chance_wins)],
  [share("Chance of being late"), (_, odds) => odds?.chance_late],
  [share("Chance of overspending"), (_, odds) => odds?.chance_over_budget],
];

const MONEY: Measure[] = [
  [amount("Due on signing"), (option) => option.upfront_usd],
  [amount("Committed"), (option) => option.committed_usd],
  [amount("Cash in all"), cashOf],
  [amount("Peak cash out"), (option) => option.peak_cash_usd],
  [amount("Resale and remaining value"), (option) => option.recovered_usd || null],
  [amount("Capital spend"), (option) => option.capital_usd],
  [amount("Operating spend"), (option) => option.operating_usd],
  [amount("Monthly cost"), (option) => option.monthly_usd],
  [amount("Loss if demand halves"), (option) => option.downside?.demand_halves.loss_usd],
  [amount("Loss if rents fall"), (option) => option.downside?.rents_fall.loss_usd],
  [amount("Porting"), (option) => option.porting?.usd],
  ["Runs that repay the port", (option) => option.porting?.repaid_after_runs],
  ...CATEGORIES.map((part): Measure => [amount(`Cost of ${part}`), (option) => option.by_category?.[part]]),
];

const unspent = ({ allowances }: PricedOption, kind: AllowanceUse["kind"]) =>
  allowances?.some((use) => use.kind === kind)
    ? allowances.reduce((sum, use) => sum + (use.kind === kind ? use.unspent_usd : 0), 0)
    : null;

const RELIEF: Measure[] = [
  [amount("Price before credits, commitments and tax"), (option) => option.price_usd],
  [amount("Paid with credits"), (option) => creditsOf(option) || null],
  [amount("Owed anyway"), (option) => owedAnywayOf(option) || null],
  [amount("Tax saved"), (option) => taxSavedOf(option) || null],
  [amount("Credits left unspent"), (option) => unspent(option, "credit")],
  [amount("Spend commitments left unspent"), (option) => unspent(option, "spend_commitment")],
];

function contracts({ result, insights }: Report): Measure[] {
  if (!result.options.some(hasOwnTerms)) return [];
  const ask = ({ id }: PricedOption) => askFor(id, result, insights);
  return [
    ["Terms", (option) => termsWords(option) || null],
    [price("Effective rate", "chip-hour of work"), effectiveRate],
    [price("Price to ask", "chip-hour"), (option) => ask(option)?.usd_per_accelerator_hour],
    ...["node-hour", "server-month", "server"].map(
      (unit): Measure => [
        price("Price to ask", unit),
        (option) => (priceUnit(ask(option)?.path ?? "") === `a ${unit}` ? ask(option)?.value : null),
      ],
    ),
  ];
}

const RATES: Measure[] = [
  [price("Price", "chip-hour"), (option) => option.rates?.sticker_usd],
  [price("All in", "chip-hour paid"), (option) => option.rates?.all_in_usd],
  [price("All in", "useful chip-hour"), (option) => option.rates?.useful_usd],
  [price("Levelised cost", "chip-hour used"), (option) => option.levelised_usd_per_accelerator_hour],
  [price("Input", "million tokens"), (option) => option.token_prices?.usd_per_million_input_tokens],
  [price("Output", "million tokens"), (option) => option.token_prices?.usd_per_million_output_tokens],
  [share("Discount that spot needs"), (option) => option.spot?.discount_needed],
];

const speedOf = (option: PricedOption) => option.training ?? option.serving;

const WORK: Measure[] = [
  ["Nodes", (option) => option.nodes],
  ["Base nodes", (option) => option.base_nodes],
  ["Accelerators", (option) => option.accelerators],
  ["Duration (days)", (option) => option.days],
  ["Booked (days)", (option) => option.booked_days],
  ["Start (days from today)", (option) => option.start_day],
  ["Finish (days from today)", (option) => option.finish_day],
  ["Finish, P90 (days from today)", (_, odds) => odds?.p90_finish_day],
  [share("Goodput"), (option) => option.goodput],
  ["Checkpoint interval (minutes)", (option) => option.checkpoint_interval_minutes],
  ["Speed (tokens/s per chip)", (option) => speedOf(option)?.tokens_per_s_per_accelerator],
  ["Speed, low (tokens/s per chip)", (option) => speedOf(option)?.low],
  ["Speed, high (tokens/s per chip)", (option) => speedOf(option)?.high],
  ["Speed over a whole run (tokens/s per chip)", (option) => option.training?.sustained_tokens_per_s_per_accelerator],
  [share("MFU"), (option) => option.training?.mfu],
  ["Equal-work ratio", (option) => option.work_ratio],
  ["Replicas", (option) => option.serving?.replicas],
  ["Fewest chips for one request", (option) => option.serving?.fewest_chips],
  ["First token (ms)", (option) => option.serving?.replica?.ttft_ms],
  ["Each output token (ms)", (option) => option.serving?.replica?.tpot_ms],
  ["Energy (kWh)", (option) => option.energy_kwh],
  ["Emissions (kg CO2e)", (option) => option.co2e_kg],
];

function againstOthers(report: Report): Measure[] {
  const { leader, name } = standingOf(report);
  const behind: Measure = ["Against the winner", (option) => (leader && gapWords(option, leader)) || null];
  const against = report.result.payback_against;
  if (!against) return [behind];
  return [
    behind,
    [
      `Payback against ${name(against)} (month)`,
      ({ id, payback_month: month }) => (id === against ? null : month === null ? "never" : month),
    ],
    [`Utilisation at which it beats ${name(against)}`, ({ id }) => report.cheaperAt?.get(id)],
  ];
}

const OFFER: [Column, (option: OptionResult) => Cell | undefined][] = [
  ["Seller", sellerOf],
  ["Instance", (option) => option.instance],
  ["Region", (option) => option.region],
  ["Purchase", ({ purchase }) => purchase && PURCHASES[purchase]],
  ["Price date", (option) => option.price_as_of],
  ["Caveats", (option) => caveatClauses(option) || null],
  ["Note", (option) => reasonSentence(option) || null],
];

const statusOf = (option: OptionResult, result: Result) =>
  option.id === result.decision.winner ? bestWord(result) : statusWord(option) || "priced";

export function comparisonTable(report: Report): Table {
  const { result, priced, oddsOf } = standingOf(report);
  const filled = [
    ...againstOthers(report),
    ...contracts(report),
    ...ODDS,
    ...MONEY,
    ...RELIEF,
    ...RATES,
    ...WORK,
  ].filter(([, figure]) => priced.some((option) => figure(option, oddsOf(option.id)) != null));
  const measures: Measure[] = [
    [amount("Total"), (option) => option.total_usd],
    [amount("Present value"), (option) => option.present_usd],
    ...filled,
  ];
  return {
    columns: ["Option", "Status", ...[...measures, ...OFFER].map(([header]) => header)],
    rows: result.options.map((option) => [
      option.label,
      statusOf(option, result),
      ...measures.map(([, figure]) => (option.status === "ok" ? (figure(option, oddsOf(option.id)) ?? null) : null)),
      ...OFFER.map(([, fact]) => fact(option) ?? null),
    ]),
  };
}

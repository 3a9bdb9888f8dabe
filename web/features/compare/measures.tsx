/** The rows of the side-by-side table. */
import type { ComponentChildren } from "preact";
import type { PricedOption, Result, WorkloadKind } from "../../../wasm/types.ts";
import { gapWords } from "../../../wasm/wording/causes.ts";
import { dateIn, duration, number, plural, rate, usd } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { paybackWords, RATE_NAMES } from "../../parts/charts/option-summary.ts";
import { type Measure, shown } from "../../parts/charts/options.tsx";
import { nameOf } from "../../store/store.ts";
import { BreakEvenCell, UTILIZATION } from "./break-even-cell.tsx";
import { contractRows } from "./contracts.tsx";
import { whyMoreChips, whyOverCost, whyUnderList } from "./reconcile.ts";

type Row = Measure<PricedOption>;

const LONGEST_DATED_DAYS = 36_500;

export const noted = (figure: ComponentChildren, note: string | false | undefined) => (
  <>
    {figure}
    {note && <span class="meaning">{note}</span>}
  </>
);

function gap(result: Result): Row {
  const winner = pricedIn(result).find(({ id }) => id === result.decision.winner);
  return {
    name: "Against the winner",
    of(option) {
      const [amount, cause] = winner ? gapWords(option, winner).split(": ") : [];
      return amount ? noted(amount, cause) : undefined;
    },
  };
}

function fleet(result: Result): Row {
  return {
    name: "Fleet",
    meaning: "a node is one server",
    of(option) {
      const { kind, nodes, base_nodes: base, accelerators } = option;
      if (kind === "api") return undefined;
      const size =
        base === undefined || base === nodes
          ? plural(nodes, "node")
          : `${plural(base, "node")} kept, ${nodes} at the peak`;
      return noted(size, [plural(accelerators, "chip"), whyMoreChips(option, result)].filter(Boolean).join(", "));
    },
  };
}

const dated = (day: number | undefined) => (day !== undefined && day < LONGEST_DATED_DAYS ? dateIn(day) : undefined);

function times(result: Result): Row[] {
  const anyWaits = pricedIn(result).some(({ start_day }) => start_day);
  const waitOf = ({ kind, porting, assumed_waits: waits = [] }: PricedOption) =>
    waits.toSorted((a, b) => b.days - a.days)[0]?.kind ?? (kind === "cloud" && porting ? "port" : undefined);
  return [
    {
      name: "Starts",
      of(option) {
        if (!anyWaits) return undefined;
        const wait = waitOf(option);
        return option.start_day ? noted(dated(option.start_day), wait && `after the ${wait}`) : "today";
      },
    },
    { name: "Runs for", of: ({ days }) => shown(days, duration) },
    { name: "Done by", of: ({ finish_day, days }) => dated(finish_day ?? days) },
  ];
}

const rates = (result: Result): Row[] => [
  { name: RATE_NAMES.sticker, of: (option) => shown(option.rates?.sticker_usd, rate) },
  {
    name: RATE_NAMES.allIn,
    of: (option) => option.rates && noted(rate(option.rates.all_in_usd), whyUnderList(option, result)),
  },
];

/** Where all that is owed is due on signing, one row says it. */
function cash(result: Result): Row[] {
  const alike = ({ upfront_usd: due = 0, committed_usd: owed = 0 }: PricedOption) => usd(due) === usd(owed);
  const cell = (sum: number | undefined, option: PricedOption) =>
    sum ? noted(usd(sum), whyOverCost(sum, option)) : undefined;
  const due: Row = { name: "Due on signing", of: (option) => cell(option.upfront_usd, option) };
  const owed: Row = {
    name: "Cash committed",
    meaning: "owed whatever happens",
    of: (option) =>
      option.upfront_usd && alike(option) ? usd(option.upfront_usd) : cell(option.committed_usd, option),
  };
  return pricedIn(result).every(alike) ? [due] : [due, owed];
}

function againstRenting({ payback_against: against, inputs }: Result): Row[] {
  if (!against) return [];
  const steady = typeof inputs?.[UTILIZATION]?.value === "number";
  return [
    {
      name: "Pays back",
      meaning: `against ${nameOf(against)}`,
      of: ({ id, payback_month }) => (id === against ? undefined : paybackWords(payback_month)),
    },
    {
      name: "Cheaper if utilisation is",
      meaning: "against the same",
      of: ({ id, kind }) =>
        steady && id !== against && kind !== "hybrid" && kind !== "plan" ? (
          <BreakEvenCell id={id} against={against} />
        ) : undefined,
    },
  ];
}

const SPEED: Row = {
  name: "Speed",
  meaning: "tokens a second on each chip",
  of: ({ training }) => shown(training?.tokens_per_s_per_accelerator, number),
};

const SERVING: Row[] = [
  { name: "A month", of: ({ monthly_usd }) => shown(monthly_usd, usd) },
  { name: "A million input tokens", of: (option) => shown(option.token_prices?.usd_per_million_input_tokens, rate) },
  { name: "A million output tokens", of: (option) => shown(option.token_prices?.usd_per_million_output_tokens, rate) },
];

const USEFUL_RATE: Row = { name: RATE_NAMES.useful, of: (option) => shown(option.rates?.useful_usd, rate) };

export function measuresFor(kind: WorkloadKind, result: Result): Row[] {
  const own = {
    training: () => [...times(result), SPEED, ...rates(result), ...cash(result)],
    capacity: () => [...rates(result), ...cash(result), ...againstRenting(result)],
    inference: () => [...SERVING, ...cash(result), ...againstRenting(result)],
    run: () => [...times(result), ...rates(result), USEFUL_RATE, ...cash(result)],
  };
  return [gap(result), fleet(result), ...contractRows(result), ...own[kind]()];
}

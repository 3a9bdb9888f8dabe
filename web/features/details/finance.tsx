/** Buy or rent. Serving shows the same views behind its own. */

import { useMemo } from "preact/hooks";
import { isFaults } from "../../../wasm/faults.ts";
import type { PricedOption } from "../../../wasm/types.ts";
import { basisWords } from "../../../wasm/wording/contracts.ts";
import { count, number, percent, rate, usd, usdShort } from "../../../wasm/wording/format.ts";
import { withVerb } from "../../../wasm/wording/names.ts";
import { numberAt } from "../../parts/charts/inputs.ts";
import { OptionLines } from "../../parts/charts/option-lines.tsx";
import { Comparison, type Measure, pricedOptions, shown } from "../../parts/charts/options.tsx";
import { SweepChart } from "../../parts/charts/sweep-chart.tsx";
import { chipName, engine, nameOf, result, scenario, shortLabelOf } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { CashFlow, monthsOf, SignedFor } from "./cash-flow.tsx";
import { DemandCurve } from "./demand-curve.tsx";
import { ENERGY_MEASURES } from "./job-measures.tsx";

const lossWords = ({ loss_usd }: { loss_usd: number }) => (loss_usd < 0.5 ? "none" : usd(loss_usd));

function financeMeasures(options: PricedOption[]): Measure<PricedOption>[] {
  const rentsFall = options.find(({ downside }) => downside)?.downside?.rents_fall.share ?? 0;
  const mixedChips = options.some(({ work_ratio = 1 }) => work_ratio !== 1);
  return [
    {
      name: "Total cost",
      meaning: "not discounted, and net of what the hardware is still worth",
      of: (option) => usd(option.total_usd),
    },
    {
      name: "Cost a chip-hour used",
      meaning: "in today's money (levelised)",
      of: (option) => shown(option.levelised_usd_per_accelerator_hour, rate),
    },
    { name: "Peak cash out", meaning: "before any resale", of: (option) => shown(option.peak_cash_usd, usd) },
    { name: "Capital spend", meaning: "net of resale", of: (option) => shown(option.capital_usd, usd) },
    { name: "Operating spend", of: (option) => shown(option.operating_usd, usd) },
    {
      name: "Loss if demand halves",
      meaning: "over the best choice with hindsight",
      of: (option) => shown(option.downside?.demand_halves, lossWords),
    },
    {
      name: `Loss if rents fall ${percent(rentsFall)}`,
      meaning: "as the H100's list price did in 2025",
      of: (option) => shown(option.downside?.rents_fall, lossWords),
    },
    {
      name: "Work of one chip",
      meaning: `how many ${chipName(scenario.value.workload.accelerator)} chips one of its own replaces`,
      of: (option) => (mixedChips ? shown(option.work_ratio, number) : undefined),
    },
  ];
}

export function FinanceTable() {
  const options = pricedOptions();
  return (
    <div class="stack">
      <h3>The figures for finance</h3>
      <Comparison title="The figures for finance" options={options} measures={financeMeasures(options)} />
      <p class="small muted">In {basisWords(result.value)}.</p>
    </div>
  );
}

export function CumulativeCost() {
  const months = monthsOf(pricedOptions());
  const lines = pricedOptions().map(({ id, cumulative_usd = [], total_usd }) => ({
    id,
    y: months.map((month) => cumulative_usd[month] ?? total_usd),
  }));
  const found = useMemo(() => engine().crossings({ x: months, series: lines }), [result.value]);
  const crossings = isFaults(found) ? [] : found.crossings;
  const {
    decision: { winner },
    payback_against: against,
  } = result.value;
  const payback = pricedOptions().find(({ id }) => id === winner)?.payback_month;
  // Labels go to the earliest marks that have room, so the winner's come first.
  crossings.sort((a, b) => Number(b.lower === winner) - Number(a.lower === winner));
  return (
    <OptionLines
      title={
        winner && against && payback
          ? `${withVerb(shortLabelOf(winner), "overtakes")} ${nameOf(against)} in month ${count(payback)}`
          : "What each option has cost so far, month by month"
      }
      note="Cumulative cost, not discounted. A ring marks where one option overtakes another. A fall at the end is the hardware's remaining value."
      x={{ label: "Month", format: number, formatFully: (month) => `month ${count(month)}` }}
      y={{ label: "Cost so far", format: usdShort, formatFully: usd }}
      series={lines.map(({ id, y }) => ({ id, points: months.map((x) => ({ x, y: y[x] })) }))}
      spots={crossings.map(({ x, y }) => ({ x, y, label: `month ${Math.ceil(x)}` }))}
    />
  );
}

export function OverTime() {
  const options = pricedOptions();
  return (
    <>
      <Disclosure title="Monthly cash flow">
        <CashFlow options={options} />
        <SignedFor options={options} />
      </Disclosure>
      <Disclosure title="The demand curve" hint="what the base serves, and what is rented on top">
        <DemandCurve options={options} />
      </Disclosure>
      <Disclosure title="Energy and emissions">
        <Comparison title="Energy and emissions" options={options} measures={ENERGY_MEASURES} />
      </Disclosure>
    </>
  );
}

/** Demand given as a shape or as levels has no one utilisation, so the next best input stands in. */
const DEMAND_PATHS = ["workload.utilization", "workload.accelerators", "workload.months"];

export function CapacityViews() {
  if (pricedOptions().length === 0) return null;
  const path = DEMAND_PATHS.find((candidate) => numberAt(candidate) !== undefined);
  return (
    <>
      <div class="view-grid">
        <CumulativeCost />
        {path && <SweepChart path={path} />}
      </div>
      <FinanceTable />
      <div>
        <OverTime />
      </div>
    </>
  );
}

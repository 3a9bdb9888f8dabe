/** What bounds a job: the other way to put it, the margin to keep, and what waiting costs. */
import { useState } from "preact/hooks";
import { keyOf, valueAt } from "../../../wasm/paths.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { drafts, inputAt, LIMITS, mainInputs, result, scenario, setInputs } from "../../store/store.ts";

const roundedUp = (value: number) => {
  const grain = 10 ** Math.floor(Math.log10(value) - 1);
  return Math.ceil(value / grain) * grain;
};

/** Room for every firm option, so that the first answer under a budget compares them all. */
function startingBudget(): number {
  const totals = pricedIn(result.peek()).flatMap(({ conditional, total_usd }) => (conditional ? [] : total_usd));
  return totals.length > 0 ? roundedUp(Math.max(10, ...totals) * 1.05) : 1e6;
}

function startingFinish(): number {
  return Math.ceil(Math.max(0, ...pricedIn(result.peek()).map(({ finish_day = 0 }) => finish_day))) || 60;
}

const TO_BUDGET = { offer: "Set a budget instead", key: "budget_usd", value: startingBudget };

/** Two ways to put the same question: for each input, the words that offer the other, and that other's first value. */
const ALTERNATIVES: Record<string, typeof TO_BUDGET> = {
  finish_by_days: TO_BUDGET,
  deadline_days: TO_BUDGET,
  budget_usd: { offer: "Set a deadline instead", key: "finish_by_days", value: startingFinish },
  hours: { offer: "Give steps instead", key: "steps", value: () => 100_000 },
  steps: { offer: "Give hours instead", key: "hours", value: () => 48 },
};

/** An input that is put aside comes back with the value that it had. */
export function Alternative() {
  const [aside, setAside] = useState<Record<string, unknown>>({});
  const path = mainInputs.value.find((each) => keyOf(each) in ALTERNATIVES);
  if (!path) return null;
  const { offer, key, value } = ALTERNATIVES[keyOf(path)];
  function swap(from: string): void {
    const { workload } = scenario.value;
    const to = key === "finish_by_days" && aside.deadline_days ? "deadline_days" : key;
    setAside({ [keyOf(from)]: workload[keyOf(from)] });
    setInputs({ [from]: undefined, [`workload.${to}`]: workload[to] ?? aside[to] ?? value() });
  }
  return (
    <button type="button" class="link" onClick={() => swap(path)}>
      {offer}
    </button>
  );
}

export const Fields = ({ paths }: { paths: string[] }) => (
  <>
    {paths.map((path) => (
      <InputField key={path} path={path} brief />
    ))}
  </>
);

/** A second limit shapes the answer as much as the first, so it is not left in a fold. */
export function OtherLimits() {
  const inUse = (path: string) => valueAt(scenario.value, path) !== undefined || drafts.value[path];
  return <Fields paths={LIMITS.filter((path) => inUse(path) && !mainInputs.value.includes(path))} />;
}

export const TIMING = ["workload.confidence", "workload.delay_usd_per_day"];

export const Timing = () => <Fields paths={TIMING.filter(inputAt)} />;

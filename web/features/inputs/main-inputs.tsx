/** The inputs beside the chart: one that frames the question, then the sliders. */
import { useComputed } from "@preact/signals";
import { keyOf } from "../../../wasm/paths.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { linksOf, mainInputs, result, scenario, setInputs, tab } from "../../store/store.ts";
import { goTo } from "../../ui/sections.tsx";
import { DemandField } from "./demand.tsx";
import { ModelField } from "./model.tsx";
import "./form.css";

/** Options of one size stay of one size. */
function ClusterSize() {
  const { options } = scenario.value;
  if (options.length === 0) return null;
  const path = `options.${options[0].id}.nodes`;
  const whose = linksOf(path).length + 1 === options.length ? "" : " in the first option";
  return <InputField path={path} label={`Nodes (servers)${whose}`} slider />;
}

const LEADING_FIELDS = { training: ModelField, inference: ModelField, capacity: DemandField, run: ClusterSize };

const roundedUp = (value: number) => {
  const grain = 10 ** Math.floor(Math.log10(value) - 1);
  return Math.ceil(value / grain) * grain;
};

/** Room for every firm option, so that the first answer under a budget compares them all. */
function startingBudget(): number {
  const totals = pricedIn(result.peek()).flatMap(({ conditional, total_usd }) => (conditional ? [] : total_usd));
  return totals.length > 0 ? roundedUp(Math.max(10, ...totals) * 1.05) : 1e6;
}

function startingDeadline(): number {
  return Math.ceil(Math.max(0, ...pricedIn(result.peek()).map(({ days = 0 }) => days))) || 60;
}

/** Two ways to put the same question: for each input, the words that offer the other, and that other's first value. */
const ALTERNATIVES: Record<string, { offer: string; key: string; value: () => number }> = {
  deadline_days: { offer: "Set a budget instead of a deadline", key: "budget_usd", value: startingBudget },
  budget_usd: { offer: "Set a deadline instead of a budget", key: "deadline_days", value: startingDeadline },
  hours: { offer: "Give steps instead of hours", key: "steps", value: () => 100_000 },
  steps: { offer: "Give hours instead of steps", key: "hours", value: () => 48 },
};

function Alternative() {
  const path = mainInputs.value.find((each) => keyOf(each) in ALTERNATIVES);
  if (!path) return null;
  const { offer, key, value } = ALTERNATIVES[keyOf(path)];
  return (
    <button type="button" class="link" onClick={() => setInputs({ [path]: undefined, [`workload.${key}`]: value() })}>
      {offer}
    </button>
  );
}

export function MainInputs() {
  const Leading = LEADING_FIELDS[tab.value];
  const known = useComputed(() => Object.hasOwn(LEADING_FIELDS, scenario.value.workload?.kind)).value;
  return (
    <fieldset class="main-inputs">
      <legend class="visually-hidden">Main inputs</legend>
      {known && <Leading />}
      {mainInputs.value.map((path) => (
        <InputField key={path} path={path} slider />
      ))}
      <p class="small muted">Curves show each option's cost, and rings where two tie.</p>
      <div class="row small main-links">
        <Alternative />
        <button type="button" class="link" onClick={() => goTo("inputs")}>
          More inputs
        </button>
      </div>
    </fieldset>
  );
}

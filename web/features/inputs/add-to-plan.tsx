import { useId, useState } from "preact/hooks";
import { isFaults } from "../../../wasm/faults.ts";
import type { Answer, Scenario } from "../../../wasm/types.ts";
import { duration, plural } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { EXAMPLES } from "../../store/examples.ts";
import { addedToPlan } from "../../store/portfolio.ts";
import { refreshShortlist } from "../../store/shortlist.ts";
import {
  answered,
  catalog,
  description,
  engine,
  replaceScenario,
  result,
  scenarios,
  stale,
  tab,
} from "../../store/store.ts";
import { readField } from "../../ui/reading.ts";
import { goTo } from "../../ui/sections.tsx";

const MOST_RUNS = 10_000;

/** The rented fleet that the question of buying is about: the best on a chip that can be bought. */
function fleetToRepeat() {
  const forSale = (chip?: string) => catalog.value.figures.some(({ id }) => id === `server/${chip}/price`);
  const { order } = result.value.decision;
  const [first] = pricedIn(result.value).sort(
    (a, b) =>
      Number(forSale(b.accelerator)) - Number(forSale(a.accelerator)) ||
      Number(a.kind === "owned") - Number(b.kind === "owned") ||
      order.indexOf(a.id) - order.indexOf(b.id),
  );
  return first;
}

/** What Buy or rent holds, unless that is only an example. */
function openPlan(): Scenario | undefined {
  const open = scenarios.value.capacity;
  const question = ({ workload, options }: Scenario) => JSON.stringify([workload, options]);
  return EXAMPLES.some(({ scenario }) => question(scenario) === question(open)) ? undefined : open;
}

/** A job that is repeated becomes standing demand. */
function planWith(repeat: { option: string; runs_per_year: number } | undefined): Answer<Scenario> {
  const from = repeat ? engine().repeat(answered.value, repeat) : answered.value;
  if (isFaults(from)) return from;
  const answer = repeat ? engine().evaluate(from) : result.value;
  if (isFaults(answer)) return answer;
  const plan = addedToPlan(from, answer, openPlan(), description.value.fields);
  const [one, other] = new Set([from.catalog, scenarios.value.capacity.catalog].filter((own) => own !== undefined));
  const prices = other ? engine().mergeCatalogs([one, other]) : one;
  if (isFaults(prices)) return prices;
  return prices ? { ...plan, catalog: prices } : plan;
}

export function AddToPlan() {
  const id = useId();
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState("");
  const job = fleetToRepeat();
  if (!job) return null;
  const reading = readField(text, { type: "number", unit: "runs a year" }, { ranges: false });
  const runs = ("value" in reading && reading.value) || 0;
  const valid = text.trim() === "" || (runs > 0 && runs <= MOST_RUNS);
  const parts = openPlan() && (openPlan()?.workload.parts?.length ?? 1);

  function add(): void {
    const plan = planWith(runs > 0 ? { option: job.id, runs_per_year: runs } : undefined);
    if (isFaults(plan)) {
      setRefusal(plan.errors.map(({ message }) => message).join(" "));
      return;
    }
    replaceScenario(plan);
    refreshShortlist();
    goTo("answer");
  }

  const repeated = `Each run keeps ${plural(job.accelerators, `${job.accelerator_name} chip`)} busy for ${duration(job.days ?? 0)}.`;
  return (
    <div class="add-to-plan">
      <div class="row">
        {tab.value === "training" && (
          <label>
            Runs a year{" "}
            <input
              type="text"
              inputMode="decimal"
              value={text}
              placeholder="once"
              aria-invalid={!valid}
              aria-describedby={id}
              onInput={({ currentTarget }) => {
                setText(currentTarget.value);
                setRefusal("");
              }}
            />
          </label>
        )}
        <button type="button" disabled={!valid || stale.value} aria-describedby={id} onClick={add}>
          Add to the plan
        </button>
      </div>
      <p id={id} class={valid ? "small muted" : "small error"}>
        {valid
          ? `${parts ? `It joins ${plural(parts, "other part")}` : "It starts a plan"} in Buy or rent, with its prices, limits and chips. ${runs > 0 ? repeated : ""}`
          : `Enter a number of runs above 0, and at most ${MOST_RUNS}.`}
      </p>
      {refusal && (
        <p class="small error" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}

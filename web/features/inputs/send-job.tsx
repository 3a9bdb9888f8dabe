import { useId, useState } from "preact/hooks";
import { isFaults } from "../../../wasm/faults.ts";
import { duration, plural } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { refreshShortlist } from "../../store/shortlist.ts";
import { answered, catalog, engine, replaceScenario, result, stale } from "../../store/store.ts";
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

export function SendJob() {
  const id = useId();
  const [text, setText] = useState("4");
  const [refusal, setRefusal] = useState("");
  const job = fleetToRepeat();
  if (!job) return null;
  const reading = readField(text, { type: "number", unit: "runs a year" }, { ranges: false });
  const runs = ("value" in reading && reading.value) || 0;
  const valid = runs > 0 && runs <= MOST_RUNS;

  function send(): void {
    const repeated = engine().repeat(answered.value, { option: job.id, runs_per_year: runs });
    if (isFaults(repeated)) {
      setRefusal(repeated.errors.map(({ message }) => message).join(" "));
      return;
    }
    replaceScenario(repeated);
    refreshShortlist();
    goTo("answer");
  }

  return (
    <div class="send-job">
      <div class="row">
        <label>
          Run this job{" "}
          <input
            type="text"
            inputMode="decimal"
            value={text}
            aria-invalid={!valid}
            aria-describedby={id}
            onInput={({ currentTarget }) => {
              setText(currentTarget.value);
              setRefusal("");
            }}
          />{" "}
          times a year?
        </label>
        <button type="button" disabled={!valid || stale.value} onClick={send}>
          Send to Buy or rent
        </button>
      </div>
      <p id={id} class={valid ? "small muted" : "small error"}>
        {valid
          ? `Each run keeps ${plural(job.accelerators, `${job.accelerator_name} chip`)} busy for ${duration(job.days ?? 0)}.`
          : `Enter a number of runs above 0, and at most ${MOST_RUNS}.`}
      </p>
      {pricedIn(result.value).some(({ purchase }) => purchase === "capacity_block") && (
        <p class="small muted">
          Buy or rent books capacity blocks back to back, so there they are paid for between runs too.
        </p>
      )}
      {refusal && (
        <p class="small error" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}

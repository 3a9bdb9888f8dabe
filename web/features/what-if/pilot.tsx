/** The benchmark that would settle a close call. */

import { useId, useState } from "preact/hooks";
import { valueAt } from "../../../wasm/paths.ts";
import type { Pilot as Proposal, Workload } from "../../../wasm/types.ts";
import { pilotCost, pilotTarget, speedUnit } from "../../../wasm/wording/flips.ts";
import { capitalised, count, duration, number, plural } from "../../../wasm/wording/format.ts";
import { SIMULATION } from "../../../wasm/wording/standing.ts";
import { presentStanding } from "../../parts/charts/options.tsx";
import { DimWhilePending } from "../../parts/charts/pending.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { fieldAt, nameOf, optionResult, scenario, setInputs } from "../../store/store.ts";
import { readField } from "../../ui/reading.ts";

function ResultBox({ path, onEntered }: { path: string; onEntered: () => void }) {
  const id = useId();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");

  function submit(): void {
    const reading = readField(text, fieldAt(path), { ranges: false });
    if ("problem" in reading) setProblem(reading.problem);
    else if (!reading.value || reading.value < 0) setProblem("Enter the speed that you measured, above zero.");
    else {
      setProblem("");
      onEntered();
      setInputs({ [path]: reading.value });
    }
  }

  return (
    <div class="view-pickers">
      <div class="range-box">
        <label for={id} class="small">
          Your result, {speedUnit(path)}
        </label>
        <input
          id={id}
          type="text"
          inputMode="decimal"
          autocomplete="off"
          value={text}
          aria-invalid={problem !== ""}
          aria-describedby={`${id}-problem`}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && submit()}
        />
      </div>
      <button type="button" class="primary" onClick={submit}>
        Use this result
      </button>
      <span id={`${id}-problem`} class="error" role="alert">
        {problem}
      </span>
    </div>
  );
}

const TRIALS: Partial<Record<Workload["kind"], string>> = {
  inference: "Serve your model, with your prompt lengths and latency targets,",
  training: "Train your model, with your own software, batch and sequence length,",
};

function Plan({ pilot }: { pilot: Proposal }) {
  const work = TRIALS[scenario.value.workload.kind] ?? "Run your own work, with your own software,";
  return (
    <p class="prose">
      {work} on {plural(pilot.nodes, "node")} of {optionResult(pilot.option)?.accelerator_name} for{" "}
      {duration(pilot.hours / 24)}. {capitalised(pilotCost(pilot))}. It must{" "}
      {pilot.wins === "above" ? "reach" : "stay under"} <strong>{pilotTarget(pilot)}</strong> to beat{" "}
      {nameOf(pilot.against)}; the estimate is {(pilot.estimate < 100 ? number : count)(pilot.estimate)}.
    </p>
  );
}

export function Pilot() {
  const insights = useDebouncedAnalysis("insights");
  const simulation = useDebouncedAnalysis("simulate", SIMULATION);
  const { unsure } = presentStanding(simulation.value);
  // Once a speed is measured the engine proposes no pilot for it, but the box must stay to take a correction.
  const [run, setRun] = useState<Proposal | undefined>(undefined);
  const measured = run && valueAt(scenario.value, run.path);
  const done = typeof measured === "number";
  const pilot = done ? run : unsure && insights.value?.pilot;
  if (!pilot) return null;
  return (
    <div class="pilot stack">
      <h3>The pilot that would settle it</h3>
      {done ? (
        <p class="prose" role="status">
          The answer now uses your {number(measured)} {speedUnit(pilot.path)} for {nameOf(pilot.option)}.{" "}
          <button type="button" class="link" onClick={() => setInputs({ [pilot.path]: undefined })}>
            Go back to the estimate
          </button>
        </p>
      ) : (
        <DimWhilePending pending={insights.pending || simulation.pending}>
          <Plan pilot={pilot} />
        </DimWhilePending>
      )}
      <ResultBox key={pilot.path} path={pilot.path} onEntered={() => setRun(pilot)} />
    </div>
  );
}

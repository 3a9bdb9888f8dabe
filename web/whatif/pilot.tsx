/** The benchmark that would settle a close call. */

import { useId, useState } from "preact/hooks";
import type { Pilot as Proposal } from "../../wasm/types.ts";
import { readField } from "../form/reading.ts";
import { duration, number, plural, usd } from "../format.ts";
import { SIMULATION } from "../state/analysis.ts";
import { valueAt } from "../state/paths.ts";
import { fieldAt, nameOf, optionResult, scenario } from "../state/store.ts";
import { speedUnit } from "../verdict/flips.ts";
import { Fresh } from "../views/fresh.tsx";
import { presentStanding } from "../views/parts.tsx";
import { useRestedAnalysis } from "../views/rest.ts";
import { moveTo } from "./inputs.ts";

function ResultBox({ path, onEntered }: { path: string; onEntered: () => void }) {
  const id = useId();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");

  function submit(): void {
    const reading = readField(text, fieldAt(path), false);
    if ("problem" in reading) setProblem(reading.problem);
    else if (!reading.value || reading.value < 0) setProblem("Enter the speed that you measured, above zero.");
    else {
      setProblem("");
      onEntered();
      moveTo(path, reading.value);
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

function Plan({ pilot }: { pilot: Proposal }) {
  const work =
    scenario.value.workload.kind === "inference"
      ? "Serve your model, with your prompt lengths and latency targets,"
      : "Train your model, with your own software, batch and sequence length,";
  return (
    <p class="prose">
      {work} on {plural(pilot.nodes, "node")} of {optionResult(pilot.option)?.accelerator_name} for{" "}
      {duration(pilot.hours / 24)}. That costs about {usd(pilot.cost_usd)}. It must reach{" "}
      <strong>
        {number(pilot.must_reach)} {speedUnit(pilot.path)}
      </strong>{" "}
      to beat {nameOf(pilot.against)}; the estimate is {number(pilot.estimate)}.
    </p>
  );
}

export function Pilot() {
  const insights = useRestedAnalysis("insights");
  const simulation = useRestedAnalysis("simulate", SIMULATION);
  const { tooClose } = presentStanding(simulation.value);
  // Once a speed is measured the engine proposes no pilot for it, but the box must stay to take a correction.
  const [run, setRun] = useState<Proposal | undefined>(undefined);
  const measured = run && valueAt(scenario.value, run.path);
  const done = typeof measured === "number";
  const pilot = done ? run : tooClose && insights.value?.pilot;
  if (!pilot) return null;
  return (
    <div class="pilot stack">
      <h3>The pilot that would settle it</h3>
      {done ? (
        <p class="prose" role="status">
          The answer now uses your {number(measured)} {speedUnit(pilot.path)} for {nameOf(pilot.option)}.{" "}
          <button type="button" class="link" onClick={() => moveTo(pilot.path, undefined)}>
            Go back to the estimate
          </button>
        </p>
      ) : (
        <Fresh pending={insights.pending || simulation.pending}>
          <Plan pilot={pilot} />
        </Fresh>
      )}
      <ResultBox key={pilot.path} path={pilot.path} onEntered={() => setRun(pilot)} />
    </div>
  );
}

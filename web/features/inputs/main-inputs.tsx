/** The inputs beside the chart: those that define the question, then the sliders. */

import { useComputed } from "@preact/signals";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { optionIdOf } from "../../../wasm/paths.ts";
import type { Workload } from "../../../wasm/types.ts";
import { list, percent } from "../../../wasm/wording/format.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { clearedSpeeds } from "../../store/measured.ts";
import { inputAt, LIMITS, mainInputs, nameOf, scenario, setInputs, tab } from "../../store/store.ts";
import { lazy } from "../../ui/lazy.tsx";
import { goTo } from "../../ui/sections.tsx";
import { ClusterSize } from "./cluster-size.tsx";
import { DemandField } from "./demand.tsx";
import { Alternative, OtherLimits, TIMING, Timing } from "./limits.tsx";
import { ModelField } from "./model.tsx";
import { Service, TrafficShapes, VolumeUnit } from "./traffic.tsx";
import "./form.css";

const Parts = lazy(async () => (await import("./parts.tsx")).Parts);
const AddPart = lazy(async () => (await import("./parts.tsx")).AddPart);

const LEADING_FIELDS: Record<Workload["kind"], ComponentType> = {
  training: () => <ModelField beside={["workload.method", "workload.precision"]} />,
  inference: () => (
    <>
      <ModelField beside={["workload.precision"]} />
      <TrafficShapes />
    </>
  ),
  capacity: () => <DemandField parent="workload" />,
  portfolio: Parts,
  run: ClusterSize,
};

/** Whether the input has a box here, so that a fault in it needs no fold opened. */
export const isInTheOpen = (path: string) =>
  [...mainInputs.value, ...LIMITS, ...TIMING].includes(path) ||
  /^workload\.(model|parts|demand)/.test(path) ||
  (tab.value === "run" && path === `options.${scenario.value.options[0]?.id}.nodes`);

function ClearedSpeeds() {
  const speeds = clearedSpeeds.value;
  const whose = list([...new Set(speeds.map(([path]) => nameOf(optionIdOf(path) ?? "")))]);
  function restore(): void {
    document.getElementById("answer")?.focus({ preventScroll: true });
    setInputs(Object.fromEntries(speeds));
  }
  return (
    <div role="status" class="cleared-speeds">
      {speeds.length > 0 && (
        <p class="notice small">
          Your speed for {whose} was measured before this change, so the estimate is back.{" "}
          <button type="button" class="link" onClick={restore}>
            It still holds
          </button>
        </p>
      )}
    </div>
  );
}

function TimingWords() {
  const confidence = inputAt(TIMING[0])?.value;
  return <>{typeof confidence === "number" ? `${percent(confidence)} sure` : "Margin"}, cost of waiting</>;
}

export function MainInputs() {
  const kind = useComputed(() => scenario.value.workload?.kind).value;
  const Leading = Object.hasOwn(LEADING_FIELDS, kind) ? LEADING_FIELDS[kind] : undefined;
  const [adding, setAdding] = useState(false);
  const [timing, setTiming] = useState(false);
  return (
    <fieldset class="main-inputs">
      <legend class="visually-hidden">Main inputs</legend>
      {Leading && <Leading />}
      <ClearedSpeeds />
      {mainInputs.value.map((path) => (
        <InputField key={path} path={path} slider />
      ))}
      <OtherLimits />
      <div class="row small main-links">
        <Alternative />
        {tab.value === "training" && (
          <button type="button" class="link" aria-expanded={timing} onClick={() => setTiming(!timing)}>
            <TimingWords />
          </button>
        )}
        {tab.value === "inference" && (
          <>
            <VolumeUnit />
            <button type="button" class="link" aria-expanded={timing} onClick={() => setTiming(!timing)}>
              Latency, spikes, tuning
            </button>
          </>
        )}
        {kind === "capacity" && (
          <button type="button" class="link" aria-expanded={adding} onClick={() => setAdding(!adding)}>
            Add other work
          </button>
        )}
        <button type="button" class="link" onClick={() => goTo("inputs")}>
          More inputs
        </button>
      </div>
      {timing && (tab.value === "inference" ? <Service /> : <Timing />)}
      {adding && kind === "capacity" && <AddPart />}
    </fieldset>
  );
}

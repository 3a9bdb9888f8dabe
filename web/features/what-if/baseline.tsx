/** A pinned scenario, and what each change since has done to each option. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { optionIdOf } from "../../../wasm/paths.ts";
import type { OptionResult, Result, Scalar, Scenario } from "../../../wasm/types.ts";
import { fieldValue, usd } from "../../../wasm/wording/format.ts";
import { Awaited } from "../../parts/charts/fresh.tsx";
import { analyse } from "../../store/analysis.ts";
import { useRestedScenario } from "../../store/debounce.ts";
import {
  answered,
  baselineOf,
  fieldAt,
  labelOfPath,
  optionResult,
  pinBaseline,
  replaceScenario,
  shortLabelOf,
  stale,
  tab,
  unpinBaseline,
} from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";
import { type Step, stepsBetween } from "./steps.ts";

/** Changes that the engine accepts only together share a stage. */
interface Stage {
  steps: Step[];
  result: Result;
}

interface Journey {
  start: Result;
  stages: Stage[];
}

async function journeyFrom(baseline: Scenario, steps: Step[], wanted: () => boolean): Promise<Journey> {
  const start = await analyse("evaluate", baseline, { inputs: true });
  const stages: Stage[] = [];
  let waiting: Step[] = [];
  for (const step of steps) {
    if (!wanted()) break;
    waiting.push(step);
    const answer = await analyse("evaluate", step.scenario, { inputs: true }).catch((refusal) => {
      if (step === steps.at(-1)) throw refusal;
    });
    if (!answer) continue;
    stages.push({ steps: waiting, result: answer });
    waiting = [];
  }
  return { start, stages };
}

function useJourney(baseline: Scenario) {
  const { scenario, behind } = useRestedScenario();
  const steps = useMemo(() => stepsBetween(baseline, scenario), [baseline, scenario]);
  const [done, setDone] = useState<{ steps: Step[]; value?: Journey; error?: string } | undefined>(undefined);
  useEffect(() => {
    let wanted = true;
    journeyFrom(baseline, steps, () => wanted).then(
      (value) => wanted && setDone({ steps, value }),
      (refusal: Error) => wanted && setDone({ steps, error: refusal.message }),
    );
    return () => {
      wanted = false;
    };
  }, [steps]);
  const pending = behind || done?.steps !== steps;
  return { value: done?.value, pending, error: pending ? undefined : done?.error };
}

const WHOLE_PARTS: Record<string, string> = {
  catalog: "Your own prices and chips changed",
  pinned: "The link's prices changed",
  assume: "The default assumptions changed",
};

const optionIn = ({ options }: Result, id: string | null | undefined) => options.find((option) => option.id === id);

function stepWords({ path, before, after }: Step, then: Result, now: Result): string {
  if (Object.hasOwn(WHOLE_PARTS, path)) return WHOLE_PARTS[path];
  if (/^options\.[^.]+(\.base|\.burst)?$/.test(path)) {
    const [was, is] = [then, now].map((answer) => optionIn(answer, optionIdOf(path))?.label);
    if (!was || !is) return was ? `Removed ${was}` : `Added ${is}`;
    return was === is ? `Changed ${is}` : `${was} → ${is}`;
  }
  if ([before, after].some((value) => typeof value === "object")) return `${labelOfPath(path)} changed`;
  const words = (given: unknown, answer: Result) =>
    fieldValue(fieldAt(path), (given as Scalar | undefined) ?? answer.inputs?.[path]?.value ?? null);
  return `${labelOfPath(path)}, ${words(before, then)} → ${words(after, now)}`;
}

function costWords(answer: Result, id: string): string | null {
  const option = optionIn(answer, id);
  if (!option) return null;
  return option.present_usd === null ? option.status : usd(option.present_usd);
}

function shiftWords(then: Result, now: Result, id: string): string | null {
  const [before, after] = [then, now].map((answer) => optionIn(answer, id)?.present_usd ?? null);
  if (before === null || after === null) return costWords(now, id);
  const shift = after - before;
  return Math.abs(shift) < 0.005 ? "no change" : `${shift > 0 ? "+" : ""}${usd(shift)}`;
}

const heading = ({ id, label }: OptionResult) => (optionResult(id) ? shortLabelOf(id) : label);

function Changes({ start, stages }: Journey) {
  const results = [start, ...stages.map((stage) => stage.result)];
  const end = results[stages.length];
  const options = [
    ...new Map(results.flatMap((answer) => answer.options.map((option) => [option.id, option]))).values(),
  ];
  const winner = (answer: Result) => {
    const option = options.find(({ id }) => id === answer.cheapest);
    return option ? heading(option) : "none";
  };
  const totals = (name: string, answer: Result) => [
    name,
    ...options.map(({ id }) => costWords(answer, id)),
    winner(answer),
  ];
  const table = {
    columns: ["Present cost", ...options.map(heading), "Cheapest"],
    rows: [
      totals("Baseline", start),
      ...stages.map(({ steps, result: now }, place) => [
        steps.map((step) => stepWords(step, results[place], now)).join("; "),
        ...options.map(({ id }) => shiftWords(results[place], now, id)),
        winner(now),
      ]),
      ...(stages.length > 0 ? [totals("Now", end)] : []),
    ],
  };
  return (
    <div class="baseline stack">
      <DataTable title="What each change did" table={table} />
      <p class="small muted">
        {stages.length > 0
          ? "Each row is applied on top of those above it, so the rows add up, but for rounding."
          : "Pinned. Change any input and its effect will be listed here."}
      </p>
    </div>
  );
}

function Since({ pinned }: { pinned: Scenario }) {
  return <Awaited analysis={useJourney(pinned)}>{(journey) => <Changes {...journey} />}</Awaited>;
}

export function Baseline() {
  const pinned = baselineOf(tab.value);
  return (
    <>
      <div class="row">
        <button type="button" disabled={stale.value} onClick={() => pinBaseline(answered.value)}>
          {pinned ? "Pin this as the new baseline" : "Pin this as the baseline"}
        </button>
        {pinned && (
          <>
            <button type="button" class="link" onClick={() => replaceScenario(pinned)}>
              Go back to the baseline
            </button>
            <button type="button" class="link" onClick={() => unpinBaseline(tab.value)}>
              Unpin
            </button>
          </>
        )}
      </div>
      {pinned && <Since pinned={pinned} />}
    </>
  );
}

/** A pinned scenario, and what each change since has done to each option. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { optionIdOf } from "../../../wasm/paths.ts";
import type { OptionResult, Result, Scalar, Scenario } from "../../../wasm/types.ts";
import { fieldValue, usd } from "../../../wasm/wording/format.ts";
import { statusWord } from "../../parts/charts/option-summary.ts";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import type { Analysis } from "../../store/analysis.ts";
import { analyse } from "../../store/analysis.ts";
import { useDebouncedScenario } from "../../store/debounce.ts";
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
import type { BaselineComparison, Edit } from "./steps.ts";
import { compareWithBaseline } from "./steps.ts";

function useComparison(baseline: Scenario): Analysis<BaselineComparison> {
  const { scenario, behind } = useDebouncedScenario();
  const asked = useMemo(() => ({}), [baseline, scenario]);
  const [done, setDone] = useState<{ asked?: object; value?: BaselineComparison; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    const evaluate = (step: Scenario) => (wanted ? analyse("evaluate", step, { inputs: true }) : Promise.reject());
    compareWithBaseline(baseline, scenario, evaluate).then(
      (value) => wanted && setDone({ asked, value }),
      (refusal: Error) => wanted && setDone({ asked, error: refusal.message }),
    );
    return () => {
      wanted = false;
    };
  }, [asked]);
  const pending = behind || done.asked !== asked;
  return { value: done.value, pending, error: pending ? undefined : done.error };
}

const WHOLE_PARTS: Record<string, string> = {
  catalog: "Your own prices and chips changed",
  pinned: "The link's prices changed",
  assume: "The default assumptions changed",
};

const optionIn = ({ options }: Result, id: string | null | undefined) => options.find((option) => option.id === id);

function editWords({ path, before, after }: Edit, then: Result, now: Result): string {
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
  return option.present_usd === null ? statusWord(option) : usd(option.present_usd);
}

function shiftWords(then: Result, now: Result, id: string): string | null {
  const [before, after] = [then, now].map((answer) => optionIn(answer, id)?.present_usd ?? null);
  if (before === null || after === null) return costWords(now, id);
  const shift = after - before;
  return Math.abs(shift) < 0.005 ? "no change" : `${shift > 0 ? "+" : ""}${usd(shift)}`;
}

const heading = ({ id, label }: OptionResult) => (optionResult(id) ? shortLabelOf(id) : label);

function Changes({ start, steps }: BaselineComparison) {
  const results = [start, ...steps.map((step) => step.result)];
  const end = results[steps.length];
  const options = [
    ...new Map(results.flatMap((answer) => answer.options.map((option) => [option.id, option]))).values(),
  ];
  const winner = (answer: Result) => {
    const option = options.find(({ id }) => id === answer.decision.winner);
    return option ? heading(option) : "none";
  };
  const totals = (name: string, answer: Result) => [
    name,
    ...options.map(({ id }) => costWords(answer, id)),
    winner(answer),
  ];
  const table = {
    columns: ["Cost", ...options.map(heading), "Winner"],
    rows: [
      totals("Baseline", start),
      ...steps.map(({ edits, result: now }, place) => [
        edits.map((edit) => editWords(edit, results[place], now)).join("; "),
        ...options.map(({ id }) => shiftWords(results[place], now, id)),
        winner(now),
      ]),
      ...(steps.length > 0 ? [totals("Now", end)] : []),
    ],
  };
  return (
    <div class="baseline stack">
      <DataTable title="What each change did" table={table} />
      <p class="small muted">
        {steps.length > 0
          ? "Each row is applied on top of those above it, so the rows add up, but for rounding."
          : "Pinned. Change any input and its effect will be listed here."}
      </p>
    </div>
  );
}

function ChangesSince({ pinned }: { pinned: Scenario }) {
  return <WhenAnswered analysis={useComparison(pinned)}>{(comparison) => <Changes {...comparison} />}</WhenAnswered>;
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
      {pinned && <ChangesSince pinned={pinned} />}
    </>
  );
}

/** Any numeric input as a full chart, with the value at which any two options tie. */

import { useState } from "preact/hooks";
import { optionIdOf } from "../../../wasm/paths.ts";
import type { BreakEven } from "../../../wasm/types.ts";
import { breakEvenSentence } from "../../../wasm/wording/break-even.ts";
import { list } from "../../../wasm/wording/format.ts";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { scaleOver, sliderScale } from "../../store/slider-scale.ts";
import { fieldAt, labelOfPath, linksOf, mainInputs, nameOf, result, setInputs } from "../../store/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Select, usePick } from "../../ui/select.tsx";
import { inputChoices, inputWords } from "./inputs.ts";
import { optionChoices, presentStanding } from "./options.tsx";
import { WhenAnswered } from "./pending.tsx";
import { RangeBox, type Span } from "./range-box.tsx";
import { SweepChart } from "./sweep-chart.tsx";
import "./views.css";

function Tie({ path, answer }: { path: string; answer: BreakEven }) {
  const [field, { value }] = [fieldAt(path), answer];
  const use = (tie: number) =>
    setInputs({ [path]: field?.type === "whole" ? Math.round(tie) : Number(tie.toPrecision(6)) });
  return (
    <p class="tie prose">
      {breakEvenSentence(answer, { input: inputWords(path), field, name: nameOf })}{" "}
      {value !== null && (
        <button type="button" class="link" onClick={() => use(value)}>
          Go to the break-even
        </button>
      )}
    </p>
  );
}

function BreakEvenFinder({ path }: { path: string }) {
  const { leader, runnerUp } = presentStanding();
  const all = optionChoices(result.value.options);
  const [first, pickFirst] = usePick(all, optionIdOf(path) ?? leader?.id);
  const rivals = all.filter(({ value }) => value !== first);
  const [second, pickSecond] = usePick(rivals, first === leader?.id ? runnerUp?.id : leader?.id);
  const answer = useDebouncedAnalysis(
    "break-even",
    { input: path, with: linksOf(path), between: [first, second] },
    { enabled: rivals.length > 0 },
  );
  if (rivals.length === 0) return <p class="muted">Add a second option to find a break-even.</p>;
  return (
    <>
      <div class="view-pickers">
        <Select label="Break-even between" value={first} choices={all} onPick={pickFirst} />
        <Select label="and" value={second} choices={rivals} onPick={pickSecond} />
      </div>
      <WhenAnswered analysis={answer}>{(value) => <Tie path={path} answer={value} />}</WhenAnswered>
    </>
  );
}

export function Explorer({ start }: { start?: string }) {
  const choices = inputChoices();
  const [path, pick] = usePick(choices, start ?? mainInputs.value[0]);
  const [spans, setSpans] = useState<Record<string, Span | undefined>>({});
  const span = spans[path];
  const scale = span ? scaleOver(span.low, span.high, fieldAt(path)) : sliderScale(path);
  const others = linksOf(path).map(inputWords);
  return (
    <div class="explorer stack">
      <div class="view-pickers">
        <Select label="Input to chart" value={path} choices={choices} onPick={pick} />
        <RangeBox
          key={path}
          path={path}
          label="Span"
          span={scale}
          onSet={(set) => setSpans({ ...spans, [path]: set })}
        />
      </div>
      {others.length > 0 && <p class="small muted">Moving with it: {list(others)}.</p>}
      <SweepChart path={path} scale={scale} />
      <BreakEvenFinder key={path} path={path} />
    </div>
  );
}

/** Opens an input as a full chart, over the page. `look` is the button's class. */
export function ChartButton({ path, look = "link" }: { path: string; look?: string }) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label={`Chart of cost against ${labelOfPath(path)}`}
        onClick={() => setOpened(true)}
      >
        <span>Chart</span>
      </button>
      {opened && (
        <Dialog title="Chart an input" onClose={() => setOpened(false)}>
          <Explorer start={path} />
        </Dialog>
      )}
    </>
  );
}

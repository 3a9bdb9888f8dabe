/** The ranges behind the odds and the tornado. */
import { useState } from "preact/hooks";
import { valueAt } from "../../../wasm/paths.ts";
import { inputChoices, numberAt, valueWords } from "../../parts/charts/inputs.ts";
import { RangeBox, type Span } from "../../parts/charts/range-box.tsx";
import { faultAt, fieldAt, inputAt, labelOfPath, scenario, setInputs } from "../../store/store.ts";
import { middleOf } from "../../ui/reading.ts";
import { Select } from "../../ui/select.tsx";

function spanAt(path: string): Span | undefined {
  const { low, high } = scenario.value.ranges?.[path] ?? inputAt(path) ?? {};
  return low !== undefined && high !== undefined && low < high ? { low, high } : undefined;
}

function RangeRow({ path, onEdit }: { path: string; onEdit: () => void }) {
  const own = scenario.value.ranges?.[path];
  const value = numberAt(path);
  const name = labelOfPath(path);
  function set(span: Span | undefined): void {
    onEdit();
    if (span) setInputs({ [path]: middleOf(span, fieldAt(path)) }, { range: { ...span, shape: "uniform" } });
    else setInputs({ [path]: valueAt(scenario.value, path) });
  }
  return (
    <li>
      <RangeBox path={path} label={name} span={spanAt(path)} fault={own && faultAt(path)} onSet={set} />
      <span class="small muted">
        {value !== undefined && `The totals use ${valueWords(path, value)}. `}
        {own && (
          <button type="button" class="link" onClick={() => set(undefined)}>
            Remove your range<span class="visually-hidden"> for {name}</span>
          </button>
        )}
      </span>
    </li>
  );
}

export function Ranges() {
  // A row that has been added or edited stays, even when it has no range.
  const [kept, setKept] = useState<string[]>([]);
  const keep = (path: string) => setKept((paths) => (paths.includes(path) ? paths : [...paths, path]));
  const choices = inputChoices();
  const paths = [...new Set([...choices.map(({ value }) => value), ...Object.keys(scenario.value.ranges ?? {})])];
  const listed = paths.filter((path) => spanAt(path) || kept.includes(path));
  const addable = choices.filter(({ value }) => !listed.includes(value) && numberAt(value) !== undefined);
  return (
    <>
      <p class="prose">
        Type your own as “40 to 70”: the totals then use its middle, and the odds take every value in it as equally
        likely. Empty a box to get the default range back. Options that share a chip or a price share its draw.
      </p>
      <Select
        label="Add a range"
        value=""
        choices={[{ value: "", label: "Choose an input…" }, ...addable]}
        onPick={keep}
      />
      <ul class="ranges">
        {listed.map((path) => (
          <RangeRow key={path} path={path} onEdit={() => keep(path)} />
        ))}
      </ul>
    </>
  );
}

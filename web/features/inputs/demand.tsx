/** Demand for Buy or rent: one utilisation, a ready-made shape, levels, or an hourly series. */
import { useId } from "preact/hooks";
import { isWithin, valueAt } from "../../../wasm/paths.ts";
import type { Workload } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { choiceLabel, count, plural } from "../../../wasm/wording/format.ts";
import { ListField, PlainList } from "../../parts/fields/list-field.tsx";
import { type Row, RowsEditor } from "../../parts/fields/rows-editor.tsx";
import {
  drafts,
  faults,
  fieldAt,
  inputAt,
  leaveBox,
  scenario,
  setInputs,
  timesReplaced,
  typeInto,
} from "../../store/store.ts";
import { readSeries } from "../../ui/series.ts";

const SHAPE = "demand_shape";
const LEVELS = "demand";
const SERIES = "demand_series";

const NAMES: Record<string, string> = { steady: "One utilisation", campaigns: "In campaigns" };

const workAt = (parent: string) => valueAt(scenario.value, parent) as Workload;

function formOf({ demand, demand_series, demand_shape }: Workload): string {
  if (demand_series) return SERIES;
  return demand ? LEVELS : String(demand_shape ?? "steady");
}

function peakOf({ demand, demand_series, accelerators }: Workload): number {
  const counts = demand_series ?? demand?.map((level) => level.accelerators) ?? [Number(accelerators ?? 0)];
  return Math.ceil(counts.reduce((most, each) => Math.max(most, each), 0)) || 64;
}

/** The workload as it was when each form was last left. */
const setAside = new Map<string, Workload>();

/** A form comes back as it was left. A new one starts from the peak of the one before. */
function changeForm(parent: string, form: string): void {
  const workload = workAt(parent);
  setAside.set(`${timesReplaced.value} ${parent} ${formOf(workload)}`, workload);
  const earlier = setAside.get(`${timesReplaced.value} ${parent} ${form}`);
  const peak = peakOf(workload);
  const share = Number(inputAt(`${parent}.utilization`)?.value ?? 0.5);
  const listed = form === LEVELS || form === SERIES;
  const day = Array.from({ length: 24 }, (_, hour) => (hour < share * 24 ? peak : 0));
  setInputs({
    [`${parent}.${SHAPE}`]: listed || form === "steady" ? undefined : form,
    [`${parent}.${LEVELS}`]: form === LEVELS ? (earlier?.demand ?? [{ accelerators: peak, share }]) : undefined,
    [`${parent}.${SERIES}`]: form === SERIES ? (earlier?.demand_series ?? day) : undefined,
    [`${parent}.accelerators`]: listed ? undefined : (workload.accelerators ?? earlier?.accelerators ?? peak),
    [`${parent}.utilization`]: form === "steady" ? (earlier?.utilization ?? share) : undefined,
  });
}

function nextLevel(levels: Row[]): Row {
  const idle = 1 - levels.reduce((sum, { share }) => sum + share, 0);
  const lowest = Math.min(...levels.map(({ accelerators }) => accelerators));
  return { accelerators: Math.ceil(lowest / 2), share: Math.max(0, Math.floor(idle * 100 + 1e-9) / 100) };
}

function SeriesBox({ parent }: { parent: string }) {
  const path = `${parent}.${SERIES}`;
  const series = workAt(parent).demand_series ?? [];
  const id = useId();
  const fault = faults.value.find((each) => isWithin(each.path, path));
  function type(text: string): void {
    const read = readSeries(text);
    typeInto(path, text, "problem" in read ? read : { values: () => ({ [path]: read.values }) });
  }
  const reading = `Read as ${plural(series.length, "hour")}, with a peak of ${count(peakOf(workAt(parent)))}.`;
  return (
    <div class="series">
      <label for={id}>Chips in use, one number for each hour</label>
      <textarea
        id={id}
        rows={4}
        data-path={path}
        aria-invalid={!!fault}
        aria-describedby={`${id}-said`}
        value={drafts.value[path]?.text ?? series.join(" ")}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => leaveBox(path)}
      />
      <p id={`${id}-said`} class={fault ? "field-said error" : "field-said"}>
        {fault ? asSentence(fault.message) : reading}
      </p>
    </div>
  );
}

/** `parent` is the path of the workload, or of a part of it. */
export function DemandField({ parent }: { parent: string }) {
  const form = formOf(workAt(parent));
  const shape = `${parent}.${SHAPE}`;
  return (
    <div>
      <div class="question-lists">
        <PlainList path={`${parent}.accelerator`} label="Chip" />
        <ListField path={shape} label="Demand" value={form} onChange={(chosen) => changeForm(parent, chosen)}>
          {fieldAt(shape)?.choices?.map((shape) => (
            <option value={shape}>{NAMES[shape] ?? choiceLabel(shape)}</option>
          ))}
          <option value={LEVELS}>A few levels</option>
          <option value={SERIES}>An hourly series</option>
        </ListField>
      </div>
      {form === LEVELS && (
        <RowsEditor
          path={`${parent}.${LEVELS}`}
          noun="level"
          columns={[
            { key: "accelerators", label: "Chips in use", type: "number", unit: "chips", min: 0 },
            { key: "share", label: "Share of the time", type: "share", min: 0, max: 1 },
          ]}
          nextRow={nextLevel}
        />
      )}
      {form === SERIES && <SeriesBox parent={parent} />}
    </div>
  );
}

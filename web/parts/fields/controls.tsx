/** The control for each type of input, without its label. */
import { batch } from "@preact/signals";
import { valueAt } from "../../../wasm/paths.ts";
import type { Field } from "../../../wasm/types.ts";
import { choiceLabel, fieldText } from "../../../wasm/wording/format.ts";
import { drafts, endEdit, faultAt, inputAt, scenario, setDraft, setInputs } from "../../store/store.ts";
import { readField } from "../../ui/reading.ts";
import type { Choice } from "../../ui/select.tsx";

export interface ControlProps {
  path: string;
  field: Field;
  /** Ties the control to its label and messages. */
  attributes: { id: string; "data-path": string; "aria-describedby": string; "aria-invalid": boolean };
}

/** The user's own value, or else the one that the engine used. */
export const currentValue = (path: string) => valueAt(scenario.value, path) ?? inputAt(path)?.value ?? undefined;

function settledText(path: string, field: Field): string {
  const range = scenario.value.ranges?.[path];
  if (range) return `${fieldText(field, range.low)} to ${fieldText(field, range.high)}`;
  const value = currentValue(path);
  if (typeof value !== "number") return value === undefined ? "" : String(value);
  return fieldText(field, value, inputAt(path)?.origin !== "derived" || valueAt(scenario.value, path) !== undefined);
}

export function NumberBox({ path, field, attributes }: ControlProps) {
  function type(text: string): void {
    const reading = readField(text, field);
    batch(() => {
      if ("value" in reading) setInputs({ [path]: reading.value }, { range: reading.range, control: path });
      setDraft(path, { text, problem: "problem" in reading ? reading.problem : undefined });
    });
  }
  function leave(): void {
    if (drafts.value[path] && !faultAt(path)) setDraft(path, undefined);
    endEdit();
  }
  const settled = settledText(path, field);
  // No inputmode: a phone's number pad has no letters for "70B" or "40 to 70".
  return (
    <input
      {...attributes}
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={drafts.value[path]?.text ?? settled}
      placeholder={settled || field.when_empty}
      onInput={({ currentTarget }) => type(currentTarget.value)}
      onBlur={leave}
    />
  );
}

export function TickBox({ path, attributes }: ControlProps) {
  return (
    <input
      {...attributes}
      type="checkbox"
      checked={currentValue(path) === true}
      onChange={({ currentTarget }) => setInputs({ [path]: currentTarget.checked })}
    />
  );
}

export function ChoiceList({ path, field, attributes, choices }: ControlProps & { choices?: Choice[] }) {
  const value = String(currentValue(path) ?? "");
  const listed = choices ?? field.choices?.map((choice) => ({ value: choice, label: choiceLabel(choice) })) ?? [];
  return (
    <select
      {...attributes}
      value={value}
      onChange={({ currentTarget }) => setInputs({ [path]: currentTarget.value || undefined })}
    >
      {(field.when_empty || value === "") && <option value="">{choiceLabel(field.when_empty ?? "not set")}</option>}
      {value !== "" && !listed.some((choice) => choice.value === value) && <option value={value}>{value}</option>}
      {listed.map((choice) => (
        <option value={choice.value}>{choice.label}</option>
      ))}
    </select>
  );
}

export function TextBox({ path, field, attributes }: ControlProps) {
  return (
    <input
      {...attributes}
      type="text"
      autocomplete="off"
      value={String(valueAt(scenario.value, path) ?? "")}
      placeholder={String(inputAt(path)?.value ?? field.when_empty ?? "")}
      onInput={({ currentTarget }) => setInputs({ [path]: currentTarget.value || undefined }, { control: path })}
      onBlur={endEdit}
    />
  );
}

/** The control for each type of input, without its label. */
import { parentOf, valueAt } from "../../../wasm/paths.ts";
import type { Field } from "../../../wasm/types.ts";
import { choiceLabel, fieldText } from "../../../wasm/wording/format.ts";
import { isJobWide, usualInput } from "../../store/job-wide.ts";
import { drafts, inputAt, leaveBox, scenario, setInputs, tab, typeInto } from "../../store/store.ts";
import { readField } from "../../ui/reading.ts";
import type { Choice } from "../../ui/select.tsx";

export interface ControlProps {
  path: string;
  field: Field;
  /** Ties the control to its label and messages. */
  attributes: { id: string; "data-path": string; "aria-describedby": string; "aria-invalid": boolean };
}

/** The figure that the engine used, and where it came from. */
export const usedInput = (path: string) => (isJobWide(path) ? usualInput(path) : inputAt(path));

/** The user's own value, or else the one that the engine used. */
export const currentValue = (path: string) => valueAt(scenario.value, path) ?? usedInput(path)?.value ?? undefined;

const whenEmpty = (path: string, field: Field | undefined) => (isJobWide(path) ? "varies" : field?.when_empty);

function settledText(path: string, field: Field): string {
  const range = scenario.value.ranges?.[path];
  if (range) return `${fieldText(field, range.low)} to ${fieldText(field, range.high)}`;
  const value = currentValue(path);
  if (typeof value !== "number") return value === undefined ? "" : String(value);
  return fieldText(field, value, inputAt(path)?.origin !== "derived" || valueAt(scenario.value, path) !== undefined);
}

/** A figure for every option is for nodes of many sizes, so it cannot be given for each chip. */
export function readingOf(text: string, path: string, field: Field) {
  const chips = inputAt(`${parentOf(path)}.accelerators_per_node`)?.value;
  return readField(text, field, {
    ranges: !isJobWide(path),
    chipsPerNode: typeof chips === "number" ? chips : undefined,
  });
}

export function NumberBox({ path, field, attributes }: ControlProps) {
  function type(text: string): void {
    const read = readingOf(text, path, field);
    typeInto(path, text, "problem" in read ? read : { values: () => ({ [path]: read.value }), range: read.range });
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
      placeholder={settled || whenEmpty(path, field)}
      onInput={({ currentTarget }) => type(currentTarget.value)}
      onBlur={() => leaveBox(path)}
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

/** The narrower precisions are for serving only. */
const choicesOf = ({ key, choices = [] }: Field) =>
  key === "precision" && tab.value === "training" ? ["bf16", "fp8"] : choices;

interface ListProps extends Pick<ControlProps, "path" | "field"> {
  /** By default the field's own. */
  choices?: Choice[];
}

export function ChoiceOptions({ path, field, choices }: ListProps) {
  const value = String(currentValue(path) ?? "");
  const listed = choices ?? choicesOf(field).map((choice) => ({ value: choice, label: choiceLabel(choice) }));
  return (
    <>
      {(field.when_empty || value === "") && (
        <option value="">{choiceLabel(whenEmpty(path, field) ?? "not set")}</option>
      )}
      {value !== "" && !listed.some((choice) => choice.value === value) && <option value={value}>{value}</option>}
      {listed.map((choice) => (
        <option value={choice.value}>{choice.label}</option>
      ))}
    </>
  );
}

export function ChoiceList({ attributes, ...list }: ControlProps & ListProps) {
  return (
    <select
      {...attributes}
      value={String(currentValue(list.path) ?? "")}
      onChange={({ currentTarget }) => setInputs({ [list.path]: currentTarget.value || undefined })}
    >
      <ChoiceOptions {...list} />
    </select>
  );
}

export function TextBox({ path, field, attributes }: ControlProps) {
  return (
    <input
      {...attributes}
      type="text"
      autocomplete="off"
      value={drafts.value[path]?.text ?? String(valueAt(scenario.value, path) ?? "")}
      placeholder={String(inputAt(path)?.value ?? field.when_empty ?? "")}
      onInput={({ currentTarget: { value } }) =>
        typeInto(path, value, { values: () => ({ [path]: value || undefined }) })
      }
      onBlur={() => leaveBox(path)}
    />
  );
}

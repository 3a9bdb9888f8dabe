import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { faultAt, fieldAt, setInputs } from "../../store/store.ts";
import { catalogChoices } from "./catalog-choices.ts";
import { ChoiceOptions, currentValue } from "./controls.tsx";

interface ListFieldProps {
  path: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
  about?: string;
  /** Beside the label. */
  mark?: ComponentChildren;
  /** The list's options. */
  children: ComponentChildren;
}

/** A list whose choice is more than one value in the scenario. */
export function ListField({ path, label, value, onChange, about, mark, children }: ListFieldProps) {
  const id = useId();
  const fault = faultAt(path);
  return (
    <div class="field field-list">
      <div class="field-title">
        <label for={id}>{label}</label>
        {mark && <span class="field-marks">{mark}</span>}
      </div>
      <select
        id={id}
        data-path={path}
        value={value}
        aria-invalid={!!fault}
        aria-describedby={`${id}-said`}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      >
        {children}
      </select>
      <p id={`${id}-said`} class={fault ? "field-said error" : "field-said muted"}>
        {fault ? asSentence(fault) : about}
      </p>
    </div>
  );
}

/** One input's list with no tag or help beside it, which All inputs has. */
export function PlainList({ path, label }: { path: string; label?: string }) {
  const field = fieldAt(path);
  if (!field) return null;
  return (
    <ListField
      path={path}
      label={label ?? field.label}
      value={String(currentValue(path) ?? "")}
      onChange={(choice) => setInputs({ [path]: choice || undefined })}
    >
      <ChoiceOptions path={path} field={field} choices={catalogChoices(path)} />
    </ListField>
  );
}

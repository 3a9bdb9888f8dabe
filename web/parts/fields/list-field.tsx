import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { faultAt } from "../../store/store.ts";

interface ListFieldProps {
  path: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
  about?: string;
  /** The list's options. */
  children: ComponentChildren;
}

/** A list whose choice is more than one value in the scenario. */
export function ListField({ path, label, value, onChange, about, children }: ListFieldProps) {
  const id = useId();
  const fault = faultAt(path);
  return (
    <div class="field field-list">
      <div class="field-title">
        <label for={id}>{label}</label>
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

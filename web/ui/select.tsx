import { useState } from "preact/hooks";
import "./select.css";

export interface Choice {
  value: string;
  label: string;
  group?: string;
}

interface SelectProps {
  label: string;
  value: string;
  choices: Choice[];
  onPick: (value: string) => void;
}

export function Select({ label, value, choices, onPick }: SelectProps) {
  const entries = (group?: string) =>
    choices
      .filter((choice) => choice.group === group)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));
  const groups = [...new Set(choices.flatMap(({ group }) => group ?? []))];
  return (
    <label class="select">
      <span class="small muted">{label}</span>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {entries()}
        {groups.map((group) => (
          <optgroup key={group} label={group}>
            {entries(group)}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

/** The reader's pick for as long as it is on offer, and otherwise the fallback. */
export function usePick(choices: Choice[], fallback: string | undefined) {
  const [picked, pick] = useState<string | undefined>(undefined);
  const offered = [picked, fallback].find((wanted) => choices.some(({ value }) => value === wanted));
  return [offered ?? choices[0]?.value ?? "", pick] as const;
}

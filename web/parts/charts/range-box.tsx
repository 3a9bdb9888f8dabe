import { useId, useState } from "preact/hooks";
import { readRange } from "../../../pricing/import/number.ts";
import type { Field } from "../../../wasm/types.ts";
import { currency, toUsd } from "../../../wasm/wording/currency.ts";
import { fieldText } from "../../../wasm/wording/format.ts";
import { fieldAt } from "../../store/store.ts";
import { withoutCurrency } from "../../ui/typed-money.ts";

export interface Span {
  low: number;
  high: number;
}

function readSpan(text: string, field: Field | undefined): Span | { error: string } {
  const [bare, typedIn] = field?.dimension === "money" ? withoutCurrency(text, currency()) : [text];
  const read = readRange(bare, { share: field?.type === "share" });
  if ("error" in read) return read;
  const span = typedIn ? { low: toUsd(read.low, typedIn), high: toUsd(read.high, typedIn) } : read;
  const { min = -Infinity, max = Infinity } = field ?? {};
  if (span.low < min) return { error: `It cannot be under ${fieldText(field, min)}.` };
  if (span.high > max) return { error: `It cannot be over ${fieldText(field, max)}.` };
  if (span.low === span.high) return { error: "The two ends must differ." };
  return { low: span.low, high: span.high };
}

interface RangeBoxProps {
  path: string;
  label: string;
  span: Span | undefined;
  /** The engine's objection to it, if any. */
  fault?: string;
  /** An emptied box gives undefined. */
  onSet: (span: Span | undefined) => void;
}

/** A box for "40 to 70". It takes effect on Enter or on leaving it, and keeps text that it cannot read. */
export function RangeBox({ path, label, span, fault, onSet }: RangeBoxProps) {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; error?: string } | undefined>(undefined);
  const field = fieldAt(path);
  const settled = span ? `${fieldText(field, span.low, false)} to ${fieldText(field, span.high, false)}` : "";
  const problem = draft?.error ?? fault;

  function commit(text: string): void {
    const read = text.trim() === "" ? undefined : readSpan(text, field);
    if (read && "error" in read) {
      setDraft({ text, error: read.error });
      return;
    }
    setDraft(undefined);
    onSet(read);
  }

  return (
    <div class="range-box">
      <label for={id} class="small muted">
        {label}
        {field?.unit && ` (${field.unit})`}
      </label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        placeholder="such as 40 to 70"
        value={draft?.text ?? settled}
        aria-invalid={!!problem}
        aria-describedby={`${id}-problem`}
        onInput={({ currentTarget }) => setDraft({ text: currentTarget.value })}
        onBlur={() => draft && commit(draft.text)}
        onKeyDown={({ key }) => key === "Enter" && draft && commit(draft.text)}
      />
      <span id={`${id}-problem`} class="small error" role="alert">
        {problem}
      </span>
    </div>
  );
}

import { useId, useRef, useState } from "preact/hooks";
import "./dialog.css";

/** The text stays selectable, since a sandbox or a plain-HTTP host may refuse the clipboard. */
export function CopyField({ label, text, action }: { label: string; text: string; action: string }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ text: "", message: "" });
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: "Copied." });
    } catch {
      setOutcome({ text, message: "The text is selected: copy it with your keyboard or menu." });
    }
  }
  return (
    <div class="copy-field">
      <label for={id}>{label}</label>
      <div class="copy-row">
        <input id={id} ref={field} type="text" readOnly value={text} onFocus={() => field.current?.select()} />
        <button type="button" onClick={copy}>
          {action}
        </button>
      </div>
      <p class="sheet-note" role="status">
        {outcome.text === text && outcome.message}
      </p>
    </div>
  );
}

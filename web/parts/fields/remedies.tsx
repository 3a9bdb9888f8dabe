import type { OptionResult, Remedy } from "../../../wasm/types.ts";
import { remedyLabel } from "../../../wasm/wording/reasons.ts";
import { fieldAt, setInputs, stale } from "../../store/store.ts";

function apply({ input, value }: Remedy, button: HTMLElement): void {
  // The button is about to go, and the focus would go with it.
  button.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
  setInputs({ [input]: value ?? undefined });
}

/** A button for each change that the engine has found to make the option work. */
export function Remedies({ option }: { option: OptionResult }) {
  if (option.status === "ok" || !option.remedies?.length) return null;
  return (
    <div class="row small remedies">
      {option.remedies.map((remedy) => (
        <button type="button" disabled={stale.value} onClick={({ currentTarget }) => apply(remedy, currentTarget)}>
          {remedyLabel(remedy, fieldAt(remedy.input))}
          <span class="visually-hidden"> for {option.label}</span>
        </button>
      ))}
    </div>
  );
}

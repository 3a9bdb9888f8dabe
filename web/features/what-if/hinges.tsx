import type { Hinge } from "../../../wasm/types.ts";
import { hingeSentence } from "../../../wasm/wording/flips.ts";
import { presentStanding } from "../../parts/charts/options.tsx";
import { setInputs, stale } from "../../store/store.ts";

function tryOut({ edits }: Hinge, button: HTMLElement): void {
  // The button is about to go, and the focus would go with it.
  button.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
  setInputs(Object.fromEntries(edits.map(({ input, value }) => [input, value ?? undefined])));
}

/** The doubtful figures that decide the answer, each with a button that takes the doubt as true. */
export function Hinges({ hinges }: { hinges: Hinge[] }) {
  const standing = presentStanding();
  return (
    <ul class="hinges prose">
      {hinges.map((hinge) => (
        <li key={JSON.stringify(hinge.edits)}>
          {hingeSentence(hinge, standing)}{" "}
          <button
            type="button"
            class="link"
            disabled={stale.value}
            onClick={({ currentTarget }) => tryOut(hinge, currentTarget)}
          >
            Try it
          </button>
        </li>
      ))}
    </ul>
  );
}

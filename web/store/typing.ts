/** Text in a box becomes a value only if it can be read and the engine takes it. Otherwise nothing changes. */
import { batch } from "@preact/signals";
import { isWithin, keyOf } from "../../wasm/paths.ts";
import type { Fault } from "../../wasm/types.ts";
import { faultPath, setInputs, withoutLabel } from "./edits.ts";
import { labelOfPath } from "./names.ts";
import {
  abandonEdit,
  drafts,
  editInProgress,
  endEdit,
  refusals,
  setDraft,
  type Wish,
  whenAnswered,
  working,
} from "./session.ts";

/** A mix's copy of the input is refused along with it, and the box is no less at fault. */
function concerns(control: string, fault: Fault): boolean {
  const path = faultPath(fault.path);
  return isWithin(control, path) || isWithin(path, control) || keyOf(path) === keyOf(control);
}

/** The engine's first objection to the change, which is then taken back. */
function objection(control: string, wasSound: boolean): Fault | undefined {
  // Mending one fault of a file can bring another to light, which must not be held against the mending.
  const fault = refusals.peek().find((each) => wasSound || isWithin(faultPath(each.path), control));
  if (fault) abandonEdit(control);
  return fault;
}

const problemIn = (control: string, fault: Fault) =>
  `${concerns(control, fault) ? "" : `${labelOfPath(faultPath(fault.path))}: `}${withoutLabel(fault)}`;

/** What was typed into the box whose path is `control`. A refusal also takes back what the text meant on its way here. */
export function typeInto(control: string, text: string, meaning: Wish | { problem: string }): void {
  batch(() => {
    if ("problem" in meaning) {
      abandonEdit(control);
      setDraft(control, { text, problem: meaning.problem });
      return;
    }
    const wasSound = refusals.peek().length === 0;
    const grant = ({ values, range }: Wish) => setInputs(values(), { range, control });
    // Two values may be right only together, such as idle and busy power, so one that was refused waits for the other.
    const waiting = Object.entries(drafts.peek()).flatMap(([path, { wish }]) =>
      wish && path !== control ? [{ path, wish }] : [],
    );
    if (waiting.length > 0) {
      for (const each of [...waiting.map(({ wish }) => wish), meaning]) grant(each);
      if (working.peek()) abandonEdit(control);
      else if (!objection(control, wasSound)) {
        for (const { path } of waiting) setDraft(path, undefined);
        // Were this box refused next, the others' values would go back with it.
        endEdit();
      }
    }
    grant(meaning);
    function judge(): void {
      const fault = objection(control, wasSound);
      setDraft(control, fault ? { text, problem: problemIn(control, fault), wish: meaning as Wish } : { text });
    }
    judge();
    // A large scenario is answered later.
    const isCurrent = () => editInProgress() === control && drafts.peek()[control]?.text === text;
    if (working.peek()) void whenAnswered().then(() => isCurrent() && batch(judge));
  });
}

/** Text that was taken gives way to the value as the page prints it. Refused text stays, to be mended. */
export function leaveBox(control: string): void {
  const draft = drafts.peek()[control];
  if (draft && !draft.problem) setDraft(control, undefined);
  endEdit();
}

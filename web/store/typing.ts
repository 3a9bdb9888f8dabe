/** Text in a box becomes a value only if it can be read and the engine takes it. Otherwise nothing changes. */
import { batch } from "@preact/signals";
import { isWithin, keyOf } from "../../wasm/paths.ts";
import type { Fault } from "../../wasm/types.ts";
import { faultPath, setInputs, withoutLabel } from "./edits.ts";
import { labelOfPath } from "./names.ts";
import { abandonEdit, type Draft, drafts, endEdit, refusals, setDraft, type Wish } from "./session.ts";

/** A mix's copy of the input is refused along with it, and the box is no less at fault. */
function concerns(control: string, fault: Fault): boolean {
  const path = faultPath(fault.path);
  return isWithin(control, path) || isWithin(path, control) || keyOf(path) === keyOf(control);
}

/** The engine's first objection to the change, which is then taken back. */
function attempt(control: string, wishes: Wish[]): Fault | undefined {
  // Mending one fault of a file can bring another to light, which must not be held against the mending.
  const wasSound = refusals.peek().length === 0;
  for (const wish of wishes) setInputs(wish.values(), { range: wish.range, control });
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
    // Two values may be right only together, such as idle and busy power, so one that was refused waits for the other.
    const waiting = Object.entries(drafts.peek()).filter(
      (entry): entry is [string, Draft & { wish: Wish }] => entry[0] !== control && !!entry[1].wish,
    );
    if (waiting.length > 0 && !attempt(control, [...waiting.map(([, { wish }]) => wish), meaning])) {
      for (const [path] of waiting) setDraft(path, undefined);
      // Were this box refused next, the others' values would go back with it.
      endEdit();
      setDraft(control, { text });
      return;
    }
    const fault = attempt(control, [meaning]);
    setDraft(control, fault ? { text, problem: problemIn(control, fault), wish: meaning } : { text });
  });
}

/** Text that was taken gives way to the value as the page prints it. Refused text stays, to be mended. */
export function leaveBox(control: string): void {
  const draft = drafts.peek()[control];
  if (draft && !draft.problem) setDraft(control, undefined);
  endEdit();
}

/** Puts the live page in place of the one drawn into the file, keeping what the reader did to that. */
import { type ComponentChild, render } from "preact";

type Control = HTMLInputElement;

const afterRendering = () => new Promise((resume) => setTimeout(resume));

/** Preact keeps the drawn elements where it can. This finds a control again where it could not. */
function finder(element: Element): () => Control | null {
  const path = element.getAttribute("data-path");
  const namesakes = () => [...document.querySelectorAll<Control>("#app [data-path]")].filter(isNamesake);
  const isNamesake = (other: Element) => other.getAttribute("data-path") === path;
  const place = namesakes().indexOf(element as Control);
  return () => (path === null ? (element.isConnected ? (element as Control) : null) : (namesakes()[place] ?? null));
}

function enterAgain(control: Control, { value, checked }: Pick<Control, "value" | "checked">): void {
  Object.assign(control, { value, checked });
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

export async function takeOver(root: HTMLElement, app: ComponentChild, early: Event[]): Promise<void> {
  const targets = (type: string) => early.filter((event) => event.type === type).map(({ target }) => target as Control);
  const edits = [...new Set(targets("input"))].map((control) => ({
    find: finder(control),
    value: control.value,
    checked: control.checked,
  }));
  // The page has not moved, so a second click was aimed at the same screen as the first: the last one stands.
  const clicked = targets("click").at(-1)?.closest("button");
  const focused = document.activeElement as Control;
  const { selectionStart, selectionEnd } = focused;
  const findFocused = finder(focused);

  render(app, root);

  const inFocus = findFocused();
  // Focusing lays the page out, even when the focus does not move.
  if (inFocus !== document.activeElement) inFocus?.focus({ preventScroll: true });
  for (const { find, ...entered } of edits) {
    const control = find();
    if (!control) continue;
    enterAgain(control, entered);
    if (control === inFocus) continue;
    // Its handlers must see what has just been entered, so it is left once it has been drawn again.
    void afterRendering().then(() => control !== document.activeElement && control.dispatchEvent(new Event("blur")));
  }
  if (typeof selectionStart === "number") inFocus?.setSelectionRange(selectionStart, selectionEnd);
  if (clicked) await afterRendering().then(() => clicked.click());
}

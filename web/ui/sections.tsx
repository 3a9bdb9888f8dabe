/** The views under the first screen, of which one is open, and getting about them. */
import { batch, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Disclosure } from "./disclosure.tsx";

export const VIEWS = { options: "Options", "what-if": "What if", bill: "Bill", market: "Market", details: "Details" };

export type View = keyof typeof VIEWS;

const isView = (name: string): name is View => Object.hasOwn(VIEWS, name);

export const view = signal<View>("options");

/** It follows the link in the fragment, and a link is read only as far as a question mark. */
const VIEW_IN_ADDRESS = /\?view=([a-z-]*)/;

export function withView(address: string): string {
  const [page, fragment = ""] = address.split("#");
  const suffix = view.peek() === "options" ? "" : `?view=${view.peek()}`;
  const whole = fragment.replace(VIEW_IN_ADDRESS, "") + suffix;
  return whole ? `${page}#${whole}` : page;
}

export function restoreView(): void {
  const named = VIEW_IN_ADDRESS.exec(location.hash)?.[1] ?? "";
  if (isView(named)) view.value = named;
}

export function openView(next: View): void {
  if (next === view.peek()) return;
  view.value = next;
  try {
    history.replaceState(history.state, "", withView(location.href));
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/** The folds of the Options view. */
type FoldId = "cards" | "inputs";

const unfolded = { cards: signal(false), inputs: signal(false) };

/** Calls `draw` with the views and folds as a page opens, and leaves them as they were. */
export function withViewsAsOpened<T>(draw: () => T): T {
  return batch(() => {
    const before = [view.peek(), unfolded.cards.peek(), unfolded.inputs.peek()] as const;
    [view.value, unfolded.cards.value, unfolded.inputs.value] = ["options", false, false];
    try {
      return draw();
    } finally {
      [view.value, unfolded.cards.value, unfolded.inputs.value] = before;
    }
  });
}

/** Goes to "answer", a view, "inputs", or an option's card as "option-ID", opening whatever holds it. */
export function goTo(id: string): void {
  const fold = id === "inputs" ? id : id.startsWith("option-") && "cards";
  if (fold) unfolded[fold].value = true;
  if (fold || isView(id)) openView(isView(id) ? id : "options");
  requestAnimationFrame(() => {
    const target = document.getElementById(id);
    target?.scrollIntoView({ block: id.startsWith("option-") ? "nearest" : "start" });
    target?.focus({ preventScroll: true });
  });
}

interface FoldProps {
  id: FoldId;
  title: string;
  hint: string;
  faulty: boolean;
  children: ComponentChildren;
}

/** A disclosure that `goTo` can open. */
export function Fold({ id, ...disclosure }: FoldProps) {
  return (
    <div id={id} tabIndex={-1}>
      <Disclosure {...disclosure} state={unfolded[id]} />
    </div>
  );
}

/** Whether the element that takes the ref is within `margin` of the screen. */
export function useInView<Watched extends Element>(initially: boolean, margin = "0px") {
  const ref = useRef<Watched>(null);
  const [inView, setInView] = useState(initially);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting), {
      rootMargin: margin,
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [margin]);
  return [ref, inView] as const;
}

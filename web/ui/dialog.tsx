import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import "./dialog.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** When this changes, the focus goes back to the top, since the control that had it is gone. */
  step?: string;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside it, and closes it on Escape. */
export function Dialog({ title, onClose, wide, step, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  useLayoutEffect(() => dialog.current?.querySelector("h2")?.focus(), [step]);
  return (
    <dialog ref={dialog} class={wide ? "sheet sheet-wide" : "sheet"} aria-labelledby={heading} onClose={onClose}>
      <div class="sheet-head">
        <h2 id={heading} tabIndex={-1}>
          {title}
        </h2>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

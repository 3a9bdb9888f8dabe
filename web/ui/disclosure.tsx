import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { plural } from "../../wasm/wording/format.ts";
import "./disclosure.css";

interface DisclosureProps {
  title: ComponentChildren;
  hint?: string;
  /** What is inside, in a line, for while it is closed. */
  gist?: string;
  edits?: number;
  /** It holds a fault, so it opens and cannot be closed. */
  faulty?: boolean;
  startOpen?: boolean;
  /** Whether it is open, where something else may open it too. */
  state?: Signal<boolean>;
  children: ComponentChildren;
}

/** A `<details>` whose contents exist only while it is open, so that a closed one costs nothing to keep up to date. */
export function Disclosure({
  title,
  hint,
  gist,
  edits = 0,
  faulty = false,
  startOpen = false,
  state,
  children,
}: DisclosureProps) {
  const own = useSignal(startOpen || faulty);
  const opened = state ?? own;
  const open = opened.value;
  function setOpen(to: boolean): void {
    opened.value = to;
  }
  useLayoutEffect(() => {
    if (faulty) setOpen(true);
  }, [faulty, open]);
  return (
    <details class="disclosure" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span class="disclosure-title">{title}</span> {hint && <span class="muted small">{hint}</span>}
        {edits > 0 && <span class="tag origin-yours">{plural(edits, "edit")}</span>}
        {gist && !open && <span class="disclosure-gist">{gist}</span>}
      </summary>
      {(open || faulty) && <div class="disclosure-body stack">{children}</div>}
    </details>
  );
}

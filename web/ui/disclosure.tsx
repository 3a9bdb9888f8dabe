import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { plural } from "../../wasm/wording/format.ts";
import "../features/inputs/form.css";

interface DisclosureProps {
  title: string;
  /** What is inside, in a line, for while it is closed. */
  gist?: string;
  edits?: number;
  /** It holds a fault, so it opens and cannot be closed. */
  faulty?: boolean;
  children: ComponentChildren;
}

/** A `<details>` whose contents exist only while it is open, so that a closed one costs nothing to keep up to date. */
export function Disclosure({ title, gist, edits = 0, faulty = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(faulty);
  useLayoutEffect(() => {
    if (faulty) setOpen(true);
  }, [faulty, open]);
  return (
    <details class="group" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span class="group-title">{title}</span>
        {edits > 0 && <span class="tag origin-yours">{plural(edits, "edit")}</span>}
        {gist && !open && <span class="group-gist">{gist}</span>}
      </summary>
      {(open || faulty) && <div class="group-body">{children}</div>}
    </details>
  );
}

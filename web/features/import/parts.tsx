/** What the previews have in common. */
import type { Skipped } from "../../../pricing/import/types.ts";
import { totalChanges, totalRows } from "../../../wasm/share/changes.ts";
import { totalsOf } from "../../../wasm/share/shared.ts";
import type { Fault } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { count, plural } from "../../../wasm/wording/format.ts";
import { DataTable } from "../../ui/figure.tsx";
import type { Trial } from "./changes.ts";
import { show } from "./job.ts";

const MOST_LISTED = 20;

export function Effect({ trial }: { trial: Trial | undefined }) {
  if (!trial) return <p class="muted">Working out what this would change…</p>;
  const { before, after } = trial;
  const changes = before && after ? totalChanges(totalsOf(before), after) : [];
  if (changes.length === 0) return null;
  const table = { columns: ["What this would change", "Now", "After"], rows: totalRows(changes) };
  return <DataTable title="What this would change" table={table} />;
}

export function FaultList({ faults }: { faults: Fault[] }) {
  if (faults.length === 0) return null;
  return (
    <div class="notice" role="alert">
      <strong>This cannot be used. Nothing has changed.</strong>
      <ul>
        {faults.slice(0, MOST_LISTED).map(({ path, message }) => (
          <li>{path ? `${path}: ${message}` : asSentence(message)}</li>
        ))}
        {faults.length > MOST_LISTED && <li>And {count(faults.length - MOST_LISTED)} more.</li>}
      </ul>
    </div>
  );
}

export function Remarks({ notes, skipped = [] }: { notes: string[]; skipped?: Skipped[] }) {
  const rows = skipped.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li>{asSentence(note)}</li>
          ))}
        </ul>
      )}
      {rows > 0 && (
        <details open={skipped.length <= 3}>
          <summary>{plural(rows, "row")} skipped, and why</summary>
          <ul>
            {skipped.map(({ where, reason, count }) => (
              <li>
                {asSentence(reason)}{" "}
                <span class="muted">
                  ({count > 1 && `${plural(count, "row")}: `}
                  {where})
                </span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** The way on, if there is one, and the way back. */
export function Actions({ choices }: { choices: { label: string; act: () => void }[] }) {
  return (
    <div class="row import-actions">
      {choices.map(({ label, act }, place) => (
        <button key={label} type="button" class={place === 0 ? "primary" : undefined} onClick={act}>
          {label}
        </button>
      ))}
      <button type="button" class="link" onClick={() => show("choosing")}>
        Import something else
      </button>
    </div>
  );
}

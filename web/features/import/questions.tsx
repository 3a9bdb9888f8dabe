/** What the user can say about the way that a file is read. */
import { useId, useState } from "preact/hooks";
import { COLUMN_ROLES, type Role, withRoles } from "../../../pricing/import/roles.ts";
import type { Answers, Column, Question } from "../../../pricing/import/types.ts";
import { count } from "../../../wasm/wording/format.ts";
import { answer } from "./job.ts";

const MOST_COLUMNS = 80;
const MOST_OPEN = 8;
/** What holds until it is answered. */
const UNANSWERED: Answers = { gaps: "skip", outliers: "keep" };
const GROUPS = { usage: "Usage, jobs and requests", quotes: "Quotes", bill: "Bills" };

export function Ask({ answers, question: { option, prompt, choices } }: { answers: Answers; question: Question }) {
  const given = answers[option] ?? UNANSWERED[option];
  const [typed, setTyped] = useState(String(given ?? ""));
  const reply = (value: string) => answer({ ...answers, [option]: value });
  function submit(event: Event): void {
    event.preventDefault();
    reply(typed.trim());
  }
  return (
    <fieldset class="stack import-question">
      <legend>{prompt}</legend>
      {choices.length > 0 ? (
        <div class="row">
          {choices.map(({ value, label }) => (
            <button
              key={value}
              type="button"
              aria-pressed={given === undefined || option === "columns" ? undefined : value === given}
              onClick={() => reply(value)}
            >
              {label}
            </button>
          ))}
        </div>
      ) : (
        <form class="copy-row" onSubmit={submit}>
          <input
            type="text"
            required
            aria-label={prompt}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <button type="submit">Use this</button>
        </form>
      )}
    </fieldset>
  );
}

function roleOptions(table?: string) {
  const roles = Object.entries(COLUMN_ROLES).filter(([, info]) => info.table === table);
  return roles.map(([role, { label }]) => <option value={role}>{label}</option>);
}

function ColumnRow({
  column: { heading, role, unit, cells },
  set,
}: {
  column: Column;
  set: (meaning: string) => void;
}) {
  const name = useId();
  const { units } = COLUMN_ROLES[role as Role];
  return (
    <li>
      <span>
        <label for={name}>{heading}</label>{" "}
        <span class="sheet-note">{cells.map((cell) => cell || "(empty)").join(" · ")}</span>
      </span>
      <select id={name} value={role} onChange={({ currentTarget }) => set(currentTarget.value)}>
        {roleOptions()}
        {Object.entries(GROUPS).map(([table, label]) => (
          <optgroup label={label}>{roleOptions(table)}</optgroup>
        ))}
      </select>
      {units && (
        <select
          aria-label={`Unit of ${heading}`}
          value={unit ?? ""}
          onChange={({ currentTarget }) => set(`${role}:${currentTarget.value}`)}
        >
          <option value="">as written</option>
          {units.map((each) => (
            <option value={each}>{each.replace(/gpu|[gt]b/, (short) => short.toUpperCase())}</option>
          ))}
        </select>
      )}
    </li>
  );
}

/** Each column with its first cells, its role and its unit. */
export function Columns({ answers, columns, isRefused }: { answers: Answers; columns: Column[]; isRefused: boolean }) {
  const [opensAtFirst] = useState(isRefused || columns.length <= MOST_OPEN);
  const all = columns.map((column, at) => ({ column, place: at + 1 }));
  const [firstUsed] = useState(new Set(all.filter(({ column }) => column.role !== "ignore").map(({ place }) => place)));
  const shown = (all.length > MOST_COLUMNS ? all.filter(({ place }) => firstUsed.has(place)) : all).slice(
    0,
    MOST_COLUMNS,
  );
  return (
    <details open={opensAtFirst}>
      <summary>How each column is read</summary>
      <ul class="import-columns">
        {shown.map(({ column, place }) => (
          <ColumnRow
            key={place}
            column={column}
            set={(meaning) => answer({ ...answers, columns: withRoles(answers.columns, `${place}=${meaning}`) })}
          />
        ))}
      </ul>
      {shown.length < all.length && (
        <p class="sheet-note">The other {count(all.length - shown.length)} columns are not shown.</p>
      )}
    </details>
  );
}

/** A short list of rows of numbers, such as levels of demand or a resale curve. */
import { batch } from "@preact/signals";
import { useId } from "preact/hooks";
import { isWithin, valueAt } from "../../../wasm/paths.ts";
import type { Field } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { fieldText } from "../../../wasm/wording/format.ts";
import { drafts, endEdit, faults, scenario, setDraft, setInputs } from "../../store/store.ts";
import { readField } from "../../ui/reading.ts";

export type Row = Record<string, number>;

type Column = Pick<Field, "key" | "label" | "type">;

interface RowsEditorProps {
  path: string;
  /** What one row is called. */
  noun: string;
  columns: Column[];
  nextRow: (rows: Row[]) => Row;
}

export function RowsEditor({ path, noun, columns, nextRow }: RowsEditorProps) {
  const messages = useId();
  const given = valueAt(scenario.value, path);
  const rows: Row[] = Array.isArray(given) ? given : [];
  const problems = faults.value.filter((fault) => isWithin(fault.path, path));
  const setRows = (next: Row[]) => setInputs({ [path]: next.length > 0 ? next : undefined });

  function cell(row: Row, place: number, column: Column) {
    const cellPath = `${path}.${place}.${column.key}`;
    const faulty = problems.some((fault) => isWithin(cellPath, fault.path));
    function type(text: string): void {
      const reading = readField(text, column, false);
      const value = "value" in reading ? reading.value : undefined;
      const problem = "problem" in reading ? reading.problem : value === undefined ? "Enter a number." : undefined;
      batch(() => {
        if (value !== undefined) {
          setInputs({ [path]: rows.with(place, { ...row, [column.key]: value }) }, { control: cellPath });
        }
        setDraft(cellPath, { text, problem });
      });
    }
    return (
      <td>
        <input
          type="text"
          autocomplete="off"
          data-path={cellPath}
          aria-label={`${column.label}, ${noun} ${place + 1}`}
          aria-invalid={faulty}
          aria-describedby={messages}
          value={drafts.value[cellPath]?.text ?? fieldText(column, row?.[column.key])}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onBlur={() => {
            if (!faulty) setDraft(cellPath, undefined);
            endEdit();
          }}
        />
      </td>
    );
  }

  return (
    <div class="rows-editor">
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              {columns.map(({ label }) => (
                <th scope="col">{label}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, place) => (
              <tr>
                {columns.map((column) => cell(row, place, column))}
                <td>
                  <button
                    type="button"
                    class="link"
                    onClick={() => setRows(rows.filter((_, other) => other !== place))}
                  >
                    Remove<span class="visually-hidden">{` ${noun} ${place + 1}`}</span>
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p id={messages} class="small error">
        {problems.map(({ message }) => asSentence(message)).join(" ")}
      </p>
      <button type="button" class="link" onClick={() => setRows([...rows, nextRow(rows)])}>
        Add a {noun}
      </button>
    </div>
  );
}

/** A short list of rows, such as levels of demand or a resale curve. */
import { useId, useRef } from "preact/hooks";
import { isWithin, valueAt } from "../../../wasm/paths.ts";
import type { Field } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { fieldText } from "../../../wasm/wording/format.ts";
import { drafts, faults, leaveBox, scenario, setInputs, typeInto } from "../../store/store.ts";
import { type Measure, readField } from "../../ui/reading.ts";

export type Row = Record<string, number>;
/** A column with choices holds text. */
export type MixedRow = Record<string, number | string>;

type Column = Measure & Pick<Field, "key" | "label" | "choices">;

interface RowsEditorProps<Kind> {
  path: string;
  /** What one row is called. */
  noun: string;
  columns: Column[];
  nextRow: (rows: Kind[]) => Kind;
}

function rowsAt<Kind>(path: string): Kind[] {
  const given = valueAt(scenario.value, path);
  return Array.isArray(given) ? given : [];
}

export function RowsEditor<Kind extends MixedRow>({ path, noun, columns, nextRow }: RowsEditorProps<Kind>) {
  const messages = useId();
  const adder = useRef<HTMLButtonElement>(null);
  const rows = rowsAt<Kind>(path);
  const problems = faults.value.filter((fault) => isWithin(fault.path, path));
  const setRows = (next: Kind[]) => setInputs({ [path]: next.length > 0 ? next : undefined });

  function remove(place: number): void {
    setRows(rows.filter((_, other) => other !== place));
    // The last row's button is the one that goes, and the focus would go with it.
    if (place === rows.length - 1) adder.current?.focus({ preventScroll: true });
  }

  function cell(row: Kind, place: number, column: Column) {
    const cellPath = `${path}.${place}.${column.key}`;
    const faulty = problems.some((fault) => isWithin(cellPath, fault.path));
    const withCell = (value: unknown) =>
      rowsAt<Kind>(path).map((each, at) => (at === place ? { ...each, [column.key]: value } : each));
    const value = row?.[column.key];
    const attributes = {
      "data-path": cellPath,
      "aria-label": `${column.label}, ${noun} ${place + 1}`,
      "aria-invalid": faulty,
      "aria-describedby": messages,
    };
    if (column.choices) {
      return (
        <td>
          <select
            {...attributes}
            value={value}
            onChange={({ currentTarget }) => setInputs({ [path]: withCell(currentTarget.value) })}
          >
            {[...new Set([...column.choices, value])].map((choice) => (
              <option value={choice}>{choice}</option>
            ))}
          </select>
        </td>
      );
    }
    function type(text: string): void {
      const reading = readField(text, column, { ranges: false });
      if ("problem" in reading || reading.value === undefined) {
        typeInto(cellPath, text, "problem" in reading ? reading : { problem: "Enter a number." });
        return;
      }
      typeInto(cellPath, text, { values: () => ({ [path]: withCell(reading.value) }) });
    }
    return (
      <td>
        <input
          type="text"
          autocomplete="off"
          {...attributes}
          value={drafts.value[cellPath]?.text ?? fieldText(column, Number(value))}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onBlur={() => leaveBox(cellPath)}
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
                  <button type="button" class="link" onClick={() => remove(place)}>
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
      <button type="button" class="link" ref={adder} onClick={() => setRows([...rows, nextRow(rows)])}>
        Add a {noun}
      </button>
    </div>
  );
}

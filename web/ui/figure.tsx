/** What every chart has round it: a title, a note, the same figures as a table, and downloads. */
import { type ComponentChildren, type ComponentType, createContext, render } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import "./chart.css";

export interface ChartToolProps {
  title: string;
  svg: () => SVGElement | null | undefined;
}

/** Further buttons under every chart. An embed has none, since a sandboxed frame may not download. */
export const ChartTools = createContext<ComponentType<ChartToolProps>>(() => null);

export interface TableData {
  columns: string[];
  /** The first cell names its row. */
  rows: (string | number | null)[][];
}

export interface FigureProps {
  title: string;
  /** A sentence under the title on how to read it. */
  note?: ComponentChildren;
  /** Give a function if the rows are many: it is called only while the table is open. */
  table: TableData | (() => TableData);
  /** What it shows is being worked out afresh. */
  pending?: boolean;
  /** For a chart that is not one drawing on the page: the same as an SVG element, made when a file is asked for. */
  picture?: () => ComponentChildren;
  children?: ComponentChildren;
}

/** A table that scrolls sideways within the page, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for controls, and a section would be a landmark.
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

export function DataTable({ title, table }: { title: string; table: TableData }) {
  return (
    <Scroller label={title}>
      <table class="figures">
        <thead>
          <tr>
            {table.columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell ?? "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Figure({ title, note, table, pending = false, picture, children }: FigureProps) {
  const figure = useRef<HTMLElement>(null);
  const Tools = useContext(ChartTools);
  const [tabulated, setTabulated] = useState(false);
  const offStage = useRef<HTMLDivElement>(null);
  function svg() {
    if (picture && offStage.current) render(picture(), offStage.current);
    return figure.current?.querySelector<SVGElement>(".drawing svg");
  }
  return (
    <figure class={pending ? "chart pending" : "chart"} aria-busy={pending} ref={figure}>
      <figcaption>
        <span class="chart-title">{title}</span>
        {note && <span class="chart-note">{note}</span>}
      </figcaption>
      {children}
      {picture && <div class="drawing off-stage" ref={offStage} />}
      <div class="chart-tools">
        <button type="button" class="link" aria-expanded={tabulated} onClick={() => setTabulated(!tabulated)}>
          Table<span class="visually-hidden"> of {title}</span>
        </button>
        <Tools title={title} svg={svg} />
      </div>
      {tabulated && <DataTable title={title} table={typeof table === "function" ? table() : table} />}
    </figure>
  );
}

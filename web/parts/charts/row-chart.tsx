/** Horizontal bars with each row's name above it, which leaves a phone's whole width to the bars. */
import * as Plot from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import type { TableData } from "../../ui/figure.tsx";
import { extent } from "../../ui/geometry.ts";
import { type Axis, HALO, scaleFor } from "./option-lines.tsx";
import { DebouncedChart } from "./pending.tsx";

export interface Row {
  label: string;
  /** At the right of the label. */
  figure?: string;
  bars: { from: number; to: number; colour: string; faint?: boolean }[];
  dot?: { at: number; colour: string };
  /** Words just outside the ends of the bars. */
  ends?: { at: number; text: string; side: "left" | "right" }[];
}

interface RowChartProps {
  title: string;
  note?: ComponentChildren;
  x: Axis;
  /** Give a function if a narrow chart needs shorter words. */
  rows: Row[] | ((narrow: boolean) => Row[]);
  /** Upright lines through the bars. */
  guides?: { at: number; dashed?: boolean }[];
  table: TableData;
  /** A key. */
  children?: ComponentChildren;
}

const NARROW_PX = 540;
const ROW_PX = 40;
const FONT_PX = 12;
const LETTER_PX = 6.8;
/** Heights within a row, from 0 at its top to 1 at its foot. */
const [LABEL_AT, BAR_FROM, BAR_AT, BAR_TO] = [0.24, 0.5, 0.66, 0.82];

function drawing({ x, rows: given, guides = [] }: RowChartProps, width: number): Plot.PlotOptions {
  const rows = typeof given === "function" ? given(width < NARROW_PX) : given;
  const bars = rows.flatMap((row, place) => row.bars.map((bar) => ({ ...bar, place })));
  const dots = rows.flatMap(({ dot }, place) => (dot ? { ...dot, place } : []));
  const endsAt = (side: string) =>
    rows.flatMap(({ ends = [] }, place) => ends.filter((end) => end.side === side).map((end) => ({ ...end, place })));
  const room = (side: string) => Math.max(0, ...endsAt(side).map(({ text }) => text.length * LETTER_PX + 6));
  const marked = [...bars.flatMap(({ from, to }) => [from, to]), ...guides.map(({ at }) => at)];
  const domain = extent(x.log ? marked : [0, ...marked]);
  const insetLeft = Math.max(room("left"), domain[0] === 0 ? 8 : 22);
  const insetRight = Math.max(room("right"), 18);
  const within = (height: number) => (mark: { place: number }) => mark.place + height;
  const endText = { x: "at", y: within(BAR_AT), text: "text", ...HALO, fill: "var(--muted)" };
  return {
    height: rows.length * ROW_PX + 42,
    margin: 0,
    marginBottom: 42,
    x: {
      ...scaleFor(x, domain, Math.max(domain[0] < 0 ? 3 : 4, Math.floor((width - insetLeft - insetRight) / 110))),
      labelAnchor: "center",
      insetLeft,
      insetRight,
    },
    y: { domain: [rows.length, 0], axis: null },
    color: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      Plot.rect(bars, {
        x1: "from",
        x2: "to",
        y1: within(BAR_FROM),
        y2: within(BAR_TO),
        fill: "colour",
        fillOpacity: ({ faint }) => (faint ? 0.35 : 1),
      }),
      guides.map(({ at, dashed }) =>
        Plot.ruleX(rows, {
          x: at,
          y1: (_, place) => place + BAR_FROM - 0.1,
          y2: (_, place) => place + BAR_TO + 0.14,
          strokeWidth: dashed ? 1 : 1.5,
          strokeDasharray: dashed ? "2 2" : undefined,
        }),
      ),
      Plot.dot(dots, { x: "at", y: within(BAR_AT), r: 5.5, fill: "colour", stroke: "var(--paper)" }),
      Plot.text(endsAt("left"), { ...endText, textAnchor: "end", dx: -4 }),
      Plot.text(endsAt("right"), { ...endText, textAnchor: "start", dx: 4 }),
      rows.map(({ label, figure = "" }, place) => [
        Plot.text([label], {
          y: place + LABEL_AT,
          frameAnchor: "left",
          textOverflow: "ellipsis",
          lineWidth: (width - figure.length * LETTER_PX - 12) / (FONT_PX * 1.06),
        }),
        Plot.text([figure], { y: place + LABEL_AT, frameAnchor: "right", fontWeight: 650 }),
      ]),
    ],
  };
}

export function RowChart(props: RowChartProps) {
  const { title, note, table, children } = props;
  return (
    <DebouncedChart title={title} note={note} table={table} options={(width) => drawing(props, width)}>
      {children}
    </DebouncedChart>
  );
}

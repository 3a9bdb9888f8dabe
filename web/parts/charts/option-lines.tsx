/** A line for each option. */
import * as Plot from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import { colourOf, result, shortLabelOf } from "../../store/store.ts";
import type { TableData } from "../../ui/figure.tsx";
import { extent, logTicks, type Series, spaced } from "../../ui/geometry.ts";
import { keyLabel } from "./options.tsx";
import { DebouncedChart } from "./pending.tsx";

export interface Axis {
  label: string;
  format: (value: number) => string;
  /** For the table and the pointer, where there is more room than under a tick. */
  formatFully?: (value: number) => string;
  log?: boolean;
  domain?: [number, number];
}

export interface Spot {
  x: number;
  y: number;
  /** An option's own point is filled with its colour. Without an id it is a ring, for a crossing. */
  id?: string;
  label?: string;
}

interface OptionLinesProps {
  title: string;
  note?: ComponentChildren;
  x: Axis;
  y: Axis;
  series: Series[];
  spots?: Spot[];
  /** Dashed lines across the chart, such as the deadline. */
  guides?: { axis: "x" | "y"; at: number; label: string }[];
  /** By default a row for each x, which all the lines must then share. */
  table?: () => TableData;
}

export const HALO = { stroke: "var(--paper)", strokeWidth: 4, fill: "currentColor" };

const RING_GAP_PX = 12;
const LABEL_GAP_PX = 72;
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

/** Tells lines apart without their colours, and where one lies on another. */
export const dashOf = (id: string) =>
  DASHES[
    Math.max(
      0,
      result.value.options.findIndex((option) => option.id === id),
    ) % DASHES.length
  ];

function LineKey({ ids }: { ids: string[] }) {
  return (
    <ul class="view-key">
      {ids.map((id) => (
        <li key={id}>
          <svg width="24" height="8" aria-hidden="true">
            <path d="M0 4h24" stroke={colourOf(id)} stroke-width="2.5" stroke-dasharray={dashOf(id)} />
          </svg>
          {keyLabel(id)}
        </li>
      ))}
    </ul>
  );
}

export function scaleFor({ label, format, log, domain }: Axis, values: number[], ticks: number): Plot.ScaleOptions {
  const [low, high] = domain ?? extent(values);
  const common = { label, labelArrow: false, tickFormat: format, domain: [low, high] };
  return log ? { ...common, type: "log", ticks: logTicks(low, high, ticks + 1) } : { ...common, ticks };
}

const fully = (axis: Axis, value: number) => (axis.formatFully ?? axis.format)(value);

function sharedTable({ x, y, series }: OptionLinesProps): TableData {
  return {
    columns: [x.label, ...series.map(({ id }) => shortLabelOf(id))],
    rows: (series[0]?.points ?? []).map((point, place) => [
      fully(x, point.x),
      ...series.map(({ points }) => points[place]?.y ?? null).map((at) => (at === null ? null : fully(y, at))),
    ]),
  };
}

function drawing({ x, y, series, spots = [], guides = [] }: OptionLinesProps, width: number): Plot.PlotOptions {
  const drawable = series.flatMap(({ id, points }) =>
    points.flatMap((point) => (point.y === null || (y.log && point.y <= 0) ? [] : { id, x: point.x, y: point.y })),
  );
  const guided = (axis: string) => guides.filter((guide) => guide.axis === axis).map(({ at }) => at);
  const xs = [...series.flatMap(({ points }) => points.map((point) => point.x)), ...guided("x")];
  const ys = [...drawable.map((point) => point.y), ...guided("y"), ...(y.log ? [] : [0])];
  const [left, right] = x.domain ?? extent(xs);
  const [bottom, top] = y.domain ?? extent(ys);
  const warp = x.log ? Math.log : (value: number) => value;
  const across = (value: number) => (warp(value) - warp(left)) / (warp(right) - warp(left));
  const inView = (at: Spot) => at.x >= left && at.x <= right && at.y >= bottom && at.y <= top;
  const position = (spot: Spot) => across(spot.x) * width;
  const rings = spaced(
    spots.filter((spot) => inView(spot) && !spot.id),
    position,
    RING_GAP_PX,
  );
  const visible = [...rings, ...spots.filter((spot) => inView(spot) && spot.id)];
  const labelled = spaced(rings, position, LABEL_GAP_PX);
  const guideLine = { stroke: "var(--muted)", strokeDasharray: "3 3" };
  return {
    height: width < 420 ? 260 : 310,
    marginTop: 24,
    marginRight: 22,
    marginBottom: 40,
    marginLeft: 52,
    x: { ...scaleFor(x, xs, Math.max(4, Math.floor(width / 100))), labelAnchor: "center" },
    y: {
      ...scaleFor(y, ys, 5),
      grid: true,
      tickSize: 0,
      insetTop: guides.length > 0 ? 30 : 16,
      insetBottom: y.log ? 8 : 0,
    },
    marks: [
      guides.map(({ axis, at, label }) =>
        axis === "x"
          ? [
              Plot.ruleX([at], guideLine),
              Plot.text([label], {
                x: at,
                frameAnchor: "top",
                ...(across(at) > 0.5 ? { textAnchor: "end", dx: -5 } : { textAnchor: "start", dx: 5 }),
                ...HALO,
              }),
            ]
          : [Plot.ruleY([at], guideLine), Plot.text([label], { y: at, frameAnchor: "right", dy: -8, ...HALO })],
      ),
      series.map(({ id, points }) =>
        Plot.line(points, {
          x: "x",
          y: "y",
          stroke: colourOf(id),
          strokeWidth: 2,
          strokeDasharray: dashOf(id),
          strokeLinecap: "butt",
          clip: true,
          // A point between two gaps would otherwise leave no trace.
          marker: points.filter((point) => point.y !== null).length === 1 ? "dot" : undefined,
        }),
      ),
      Plot.dot(visible, {
        x: "x",
        y: "y",
        r: 4.5,
        fill: ({ id }) => (id ? colourOf(id) : "var(--paper)"),
        stroke: ({ id }) => (id ? "var(--paper)" : "var(--ink)"),
      }),
      Plot.text(labelled, { x: "x", y: "y", text: "label", dy: -13, ...HALO }),
      Plot.tip(
        drawable.filter(inView),
        Plot.pointer({
          ariaHidden: "true",
          x: "x",
          y: "y",
          title: (at) => `${shortLabelOf(at.id)}\n${fully(y, at.y)} at ${fully(x, at.x)}`,
        }),
      ),
    ],
    color: { type: "identity" },
  };
}

export function OptionLines(props: OptionLinesProps) {
  const series = props.series.filter(({ points }) => points.some(({ y }) => y !== null));
  if (series.length === 0) return <p class="muted">No option has a price anywhere on this chart.</p>;
  const drawn = { ...props, series };
  return (
    <DebouncedChart
      title={props.title}
      note={props.note}
      table={props.table ?? (() => sharedTable(drawn))}
      options={(width) => drawing(drawn, width)}
    >
      <LineKey ids={series.map(({ id }) => id)} />
    </DebouncedChart>
  );
}

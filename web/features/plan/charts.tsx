import * as Plot from "@observablehq/plot";
import type { PlanSource } from "../../../wasm/types.ts";
import { number, usd, usdTick } from "../../../wasm/wording/format.ts";
import type { Plan } from "../../../wasm/wording/plan.ts";
import { DebouncedChart } from "../../parts/charts/pending.tsx";
import { colourOf, optionResult } from "../../store/store.ts";
import { Swatch } from "../../ui/swatch.tsx";

const FRAME = { height: 240, marginTop: 28, marginRight: 18, marginBottom: 40 };
const ACROSS = { labelAnchor: "center", labelArrow: false } as const;
const UP = { labelArrow: false, grid: true, ticks: 5 };

/** What is held lies under what is rented. */
const STACKING = ["owned", "commitment", "block", "hourly"];

/** A source that is another option keeps that option's colour. */
const colourIn = ({ plan }: Plan, source: PlanSource) =>
  optionResult(source.id) ? colourOf(source.id) : `var(--option-${(plan.sources.indexOf(source) % 8) + 1})`;

export function DemandOverTime({ plan }: { plan: Plan }) {
  const sources = plan.plan.sources
    .filter(({ nodes }) => nodes.some(Boolean))
    .sort((a, b) => STACKING.indexOf(a.terms) - STACKING.indexOf(b.terms));
  const months = plan.plan.sources[0].nodes.map((_, month) => month);
  const chips = (source: PlanSource, key: "nodes" | "busy_nodes", month: number) =>
    source[key][month] * source.accelerators_per_node;
  const busy = sources.flatMap((source) =>
    months.map((month) => ({ month, chips: chips(source, "busy_nodes", month), fill: colourIn(plan, source) })),
  );
  const held = months.map((month) =>
    sources.reduce((sum, source) => sum + (source.terms === "hourly" ? 0 : chips(source, "nodes", month)), 0),
  );
  return (
    <DebouncedChart
      title="Demand over time, by where it is met"
      note="Chips at work, on average. The dashed line is those that are paid for, busy or not."
      options={() => ({
        ...FRAME,
        style: { shapeRendering: "crispEdges" },
        x: { ...ACROSS, label: "Month", ticks: Math.min(months.length, 6), tickFormat: number },
        y: { ...UP, label: "Chips", tickFormat: number },
        color: { type: "identity" },
        marks: [
          Plot.rectY(busy, { x1: "month", x2: ({ month }) => month + 1, y: "chips", fill: "fill" }),
          Plot.lineY([...held, held.at(-1)], { curve: "step-after", strokeDasharray: "3 3" }),
        ],
      })}
      table={() => ({
        columns: ["Month", ...sources.map(({ label }) => label), "Paid for, busy or not"],
        rows: months.map((month) => [
          month,
          ...sources.map((source) => number(chips(source, "busy_nodes", month))),
          number(held[month]),
        ]),
      })}
    >
      <ul class="view-key">
        {sources.map((source) => (
          <li>
            <Swatch colour={colourIn(plan, source)} />
            {source.label}
          </li>
        ))}
      </ul>
    </DebouncedChart>
  );
}

export function CashByQuarter({ plan }: { plan: Plan }) {
  const quarters = plan.plan.cash_by_quarter_usd.map((cash, place) => ({ quarter: place + 1, cash }));
  const every = Math.ceil(quarters.length / 12);
  return (
    <DebouncedChart
      title="Cash by quarter"
      note="What leaves the bank, with each purchase and block whole."
      options={() => ({
        ...FRAME,
        marginLeft: 52,
        x: {
          ...ACROSS,
          type: "band",
          label: "Quarter",
          ticks: quarters.map(({ quarter }) => quarter).filter((quarter) => quarter % every === 0),
        },
        y: { ...UP, label: null, tickFormat: usdTick },
        marks: [Plot.barY(quarters, { x: "quarter", y: "cash", fill: colourOf(plan.id) }), Plot.ruleY([0])],
      })}
      table={{ columns: ["Quarter", "Cash out"], rows: quarters.map(({ quarter, cash }) => [quarter, usd(cash)]) }}
    />
  );
}

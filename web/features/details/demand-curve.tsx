import * as Plot from "@observablehq/plot";
import type { PricedOption } from "../../../wasm/types.ts";
import { number, percent, plural } from "../../../wasm/wording/format.ts";
import { HALO } from "../../parts/charts/option-lines.tsx";
import { optionChoices } from "../../parts/charts/options.tsx";
import { DebouncedChart } from "../../parts/charts/pending.tsx";
import { colourOf, result, shortLabelOf } from "../../store/store.ts";
import { Select, usePick } from "../../ui/select.tsx";

function Split({ option: { id, levels = [], base_nodes } }: { option: PricedOption }) {
  let elapsed = 0;
  const steps = levels.map((level) => {
    const from = elapsed;
    elapsed += level.share;
    return { ...level, from, to: elapsed, nodes: level.base_nodes + level.burst_nodes };
  });
  const base = base_nodes ?? Math.max(0, ...levels.map((level) => level.base_nodes));
  const bursting = levels.reduce((share, level) => share + (level.burst_nodes > 0 ? level.share : 0), 0);
  const name = shortLabelOf(id);
  const title =
    base === 0
      ? `${name} rents every node by the hour, ${percent(bursting)} of the time`
      : `${name} keeps ${plural(base, "node")}${bursting > 0 ? ` and rents more ${percent(bursting)} of the time` : " and never rents more"}`;
  const colour = colourOf(id);
  const peak = Math.max(1, base, ...steps.map(({ nodes }) => nodes));
  return (
    <DebouncedChart
      title={title}
      note="The first year's hours, busiest first. Empty space under the base line is paid for and idle."
      options={() => ({
        style: { shapeRendering: "crispEdges" },
        height: 240,
        marginTop: 28,
        marginRight: 18,
        marginBottom: 40,
        x: {
          label: "Share of the time",
          labelAnchor: "center",
          labelArrow: false,
          domain: [0, 1],
          ticks: 5,
          tickFormat: percent,
        },
        y: {
          label: "Nodes busy",
          labelArrow: false,
          domain: [0, peak],
          ticks: Math.min(peak, 5),
          grid: true,
          insetTop: 16,
        },
        marks: [
          Plot.rect(steps, { x1: "from", x2: "to", y1: 0, y2: "base_nodes", fill: colour }),
          Plot.rect(steps, { x1: "from", x2: "to", y1: "base_nodes", y2: "nodes", fill: colour, fillOpacity: 0.35 }),
          Plot.ruleY([base], { strokeDasharray: "3 3" }),
          Plot.text([`Base, ${plural(base, "node")}`], { y: base, frameAnchor: "right", dy: -8, ...HALO }),
        ],
      })}
      table={{
        columns: ["Share of the time", "Base nodes", "Burst nodes"],
        rows: levels.map((level) => [percent(level.share), number(level.base_nodes), number(level.burst_nodes)]),
      }}
    >
      <ul class="view-key">
        <li>
          <span class="swatch" style={{ background: colour }} />
          Base: owned or committed
        </li>
        <li>
          <span class="swatch" style={{ background: colour, opacity: 0.35 }} />
          Burst: rented by the hour
        </li>
      </ul>
    </DebouncedChart>
  );
}

export function DemandCurve({ options }: { options: PricedOption[] }) {
  const fleets = options.filter(({ levels }) => levels?.length);
  const choices = optionChoices(fleets);
  const [id, pick] = usePick(
    choices,
    fleets.find(({ kind }) => kind === "hybrid")?.id ?? result.value.decision.winner ?? undefined,
  );
  const option = fleets.find((fleet) => fleet.id === id);
  if (!option) return <p class="muted">No option has a fleet to draw.</p>;
  return (
    <>
      <Select label="Option" value={id} choices={choices} onPick={pick} />
      <Split option={option} />
    </>
  );
}

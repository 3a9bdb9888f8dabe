import * as Plot from "@observablehq/plot";
import type { PricedOption, ServedLevel } from "../../../wasm/types.ts";
import { list, number, percent, plural } from "../../../wasm/wording/format.ts";
import { HALO } from "../../parts/charts/option-lines.tsx";
import { optionChoices } from "../../parts/charts/options.tsx";
import { DebouncedChart } from "../../parts/charts/pending.tsx";
import { colourOf, result, shortLabelOf } from "../../store/store.ts";
import { Select, usePick } from "../../ui/select.tsx";
import { Swatch } from "../../ui/swatch.tsx";

/** Demand that neither grows nor shrinks has one year that stands for all. */
const yearsOf = ({ levels_by_year: years, levels = [] }: PricedOption) => years ?? [levels];

const burstShare = (levels: ServedLevel[]) =>
  levels.reduce((share, level) => share + (level.burst_nodes > 0 ? level.share : 0), 0);

function titleOf(option: PricedOption, base: number, year: number): string {
  const years = yearsOf(option);
  const name = shortLabelOf(option.id);
  const when = years.length > 1 ? ` in year ${year + 1}` : "";
  const share = `${percent(burstShare(years[year]))} of the time${when}`;
  if (base === 0) return `${name}: every node is rented by the hour, ${share}`;
  const kept = `${name}: ${plural(base, "node")} kept`;
  if (burstShare(years[year]) > 0) return `${kept}, and more rented ${share}`;
  const bursting = years.flatMap((levels, place) => (burstShare(levels) > 0 ? String(place + 1) : []));
  if (bursting.length === 0) return `${kept}, and never more`;
  return `${kept}, and more rented only in ${bursting.length > 1 ? "years" : "year"} ${list(bursting)}`;
}

function Split({ option, year }: { option: PricedOption; year: number }) {
  const { id, base_nodes } = option;
  const years = yearsOf(option);
  const levels = years[year];
  let elapsed = 0;
  const steps = levels.map((level) => {
    const from = elapsed;
    elapsed += level.share;
    return { ...level, from, to: elapsed, nodes: level.base_nodes + level.burst_nodes };
  });
  const base = base_nodes ?? Math.max(0, ...years.flat().map((level) => level.base_nodes));
  const colour = colourOf(id);
  const peak = Math.max(1, base, ...years.flat().map((level) => level.base_nodes + level.burst_nodes));
  return (
    <DebouncedChart
      title={titleOf(option, base, year)}
      note={"The year's hours, busiest first. Empty space under the base line is paid for and idle."}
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
          <Swatch colour={colour} />
          Base: owned or committed
        </li>
        <li>
          <Swatch colour={colour} opacity={0.35} />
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
  const shares = option ? yearsOf(option).map(burstShare) : [];
  const years = shares.map((_, year) => ({ value: String(year), label: `Year ${year + 1}` }));
  const [year, pickYear] = usePick(years, String(shares.indexOf(Math.max(...shares))));
  if (!option) return <p class="muted">No option has a fleet to draw.</p>;
  return (
    <>
      <div class="view-pickers">
        <Select label="Option" value={id} choices={choices} onPick={pick} />
        {years.length > 1 && <Select label="Year" value={year} choices={years} onPick={pickYear} />}
      </div>
      <Split option={option} year={Number(year)} />
    </>
  );
}

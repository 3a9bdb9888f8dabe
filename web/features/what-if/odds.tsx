import type { Simulation } from "../../../wasm/types.ts";
import { count, percent, usd, usdShort } from "../../../wasm/wording/format.ts";
import { SIMULATION } from "../../../wasm/wording/standing.ts";
import { Comparison, type Measure, presentStanding, shown } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { RowChart } from "../../parts/charts/row-chart.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { colourOf, result, shortLabelOf } from "../../store/store.ts";

type Chances = Simulation["options"][number];

function Spread({ simulation }: { simulation: Simulation }) {
  const { leader, chance, priced, twinOf } = presentStanding(simulation);
  const drawn = simulation.options.flatMap(({ p10_usd: low, p50_usd: middle, p90_usd: high, ...odds }) =>
    low === null || middle === null || high === null ? [] : { ...odds, low, middle, high },
  );
  if (drawn.length === 0) return <p class="muted">No option has a price to put odds on.</p>;

  function chanceWords({ id, chance_cheapest }: Pick<Chances, "id" | "chance_cheapest">): string {
    const option = priced.find((each) => each.id === id);
    if (option?.conditional) return "conditional";
    return option && twinOf(option) ? "no better mix" : percent(chance_cheapest);
  }

  const measures: Measure<Chances>[] = [
    { name: "Chance of being cheapest", of: chanceWords },
    { name: "Chance of missing the deadline", of: (odds) => shown(odds.chance_late, percent) },
  ];
  const draws = `${count(simulation.draws)} draws`;
  return (
    <div class="odds stack">
      <RowChart
        title={
          leader && chance !== undefined && result.value.decision.objective === "cost"
            ? `${shortLabelOf(leader.id)} is cheapest in ${percent(chance)} of ${draws}`
            : `The spread of costs over ${draws}`
        }
        note="Each draw tries the uncertain inputs at other plausible values, with the fleet fixed. The band holds eight draws in ten (P10 to P90); the dot is the middle one (P50)."
        x={{ label: "Present cost", format: usdShort }}
        rows={drawn.map(({ id, low, middle, high }) => ({
          label: shortLabelOf(id),
          figure: `${usdShort(low)} to ${usdShort(high)}`,
          bars: [{ from: low, to: high, colour: colourOf(id), faint: true }],
          dot: { at: middle, colour: colourOf(id) },
        }))}
        table={{
          columns: ["Option", "P10", "P50", "P90", "Chance of being cheapest"],
          rows: drawn.map((odds) => [
            shortLabelOf(odds.id),
            usd(odds.low),
            usd(odds.middle),
            usd(odds.high),
            chanceWords(odds),
          ]),
        }}
      />
      <Comparison
        title="The odds"
        options={simulation.options.filter((odds) => odds.p50_usd !== null)}
        measures={measures}
      />
    </div>
  );
}

export function Odds() {
  return (
    <WhenAnswered analysis={useDebouncedAnalysis("simulate", SIMULATION)} tall>
      {(simulation) => <Spread simulation={simulation} />}
    </WhenAnswered>
  );
}

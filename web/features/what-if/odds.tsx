import type { Odds as Chances, Simulation } from "../../../wasm/types.ts";
import { count, dateIn, percent, usd, usdShort } from "../../../wasm/wording/format.ts";
import { withVerb } from "../../../wasm/wording/names.ts";
import { SIMULATION } from "../../../wasm/wording/standing.ts";
import { bestWord, inOrder, statusWord } from "../../parts/charts/option-summary.ts";
import { Comparison, type Measure, presentStanding, shown } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { RowChart } from "../../parts/charts/row-chart.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { colourOf, result, shortLabelOf } from "../../store/store.ts";

/** Past this ratio of the highest cost to the lowest, an even scale would squeeze the close bands into dots. */
const WIDEST_EVEN_SCALE = 12;

function Spread({ simulation }: { simulation: Simulation }) {
  const { leader, chance, priced, twinOf } = presentStanding(simulation);
  const drawn = inOrder(simulation.options, result.value).flatMap(
    ({ p10_usd: low, p50_usd: middle, p90_usd: high, ...odds }) =>
      low === null || middle === null || high === null ? [] : { ...odds, low, middle, high },
  );
  if (drawn.length === 0) return <p class="muted">No option has a price to put odds on.</p>;

  function chanceWords({
    id,
    chance_cheapest,
    chance_wins = chance_cheapest,
  }: Omit<Chances, `p${number}_usd`>): string {
    const option = priced.find((each) => each.id === id);
    if (option?.conditional) return statusWord(option);
    return option && twinOf(option) ? "no better mix" : percent(chance_wins);
  }

  const best = bestWord(result.value);
  const measures: Measure<Chances>[] = [
    { name: `Chance of being ${best}`, of: chanceWords },
    { name: "Chance of being late", of: (odds) => shown(odds.chance_late, percent) },
    { name: "Chance of overspending", of: (odds) => shown(odds.chance_over_budget, percent) },
    { name: "Even odds of being done by", of: (odds) => shown(odds.p50_finish_day, dateIn) },
    { name: "Nine in ten are done by", of: (odds) => shown(odds.p90_finish_day, dateIn) },
  ];
  const least = Math.min(...drawn.map(({ low }) => low));
  const log = least > 0 && drawn.some(({ high }) => high > WIDEST_EVEN_SCALE * least);
  const outcomes = `${count(simulation.draws)} simulated outcomes`;
  return (
    <div class="odds stack">
      <RowChart
        title={
          leader && chance !== undefined
            ? `${withVerb(shortLabelOf(leader.id), "is")} ${best} in ${percent(chance)} of ${outcomes}`
            : `The spread of costs over ${outcomes}`
        }
        note="Each outcome tries the uncertain inputs at other plausible values, with the fleet fixed. The band holds eight in ten, and the dot is the middle one."
        x={{ label: `Cost in today's money${log ? ", on a logarithmic scale" : ""}`, format: usdShort, log }}
        rows={drawn.map(({ id, low, middle, high }) => ({
          label: shortLabelOf(id),
          figure: `${usdShort(low)} to ${usdShort(high)}`,
          bars: [{ from: low, to: high, colour: colourOf(id), faint: true }],
          dot: { at: middle, colour: colourOf(id) },
        }))}
        table={{
          columns: ["Option", "Low (P10)", "Middle (P50)", "High (P90)", `Chance of being ${best}`],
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

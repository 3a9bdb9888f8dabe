/** Over a slider: the winner's cost at each setting, in the winner's colour, with both ends labelled. */
import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Sweep } from "../../../wasm/types.ts";
import { usdShort } from "../../../wasm/wording/format.ts";
import { type SliderScale, sliderScale } from "../../store/slider-scale.ts";
import { colourOf, optionResult, result, stale } from "../../store/store.ts";
import { roundedUp } from "../../ui/geometry.ts";
import { ChartButton } from "../charts/explorer.tsx";
import { briefWords, numberAt, tickWords } from "../charts/inputs.ts";
import { useSweep } from "../charts/sweep-chart.tsx";
import "./slider-curve.css";

const HEIGHT = 24;
const LEAST_HEIGHT = 2;
const POINT = 3;
const HEADROOM = 1.5;
/** Past this many letters in the two ends' labels, a phone has no room for the middle one's unit. */
const ROOM_FOR_A_UNIT = 33;

/** All the curves run from zero to this, so a steeper one matters more. It is round so that it seldom moves. */
const ceiling = computed(() =>
  roundedUp(HEADROOM * Math.max(1, optionResult(result.value.decision.winner ?? "")?.present_usd ?? 0)),
);

const winningCost = ({ options, winner }: Sweep, step: number) =>
  options.find(({ id }) => id === winner[step])?.present_usd[step] ?? null;

function Columns({ sweep, scale, top }: { sweep: Sweep; scale: SliderScale; top: number }) {
  const places = sweep.values.map((value) => 100 * scale.toPosition(value));
  const edge = (step: number) => ((places[step - 1] ?? 0) + (places[step] ?? 100)) / 2;
  const outlines = new Map<string, string>();
  for (const [step, id] of sweep.winner.entries()) {
    const cost = winningCost(sweep, step);
    if (id === null || cost === null) continue;
    const [left, right] = [edge(step) + 0.2, edge(step + 1) - 0.2];
    const y = HEIGHT - Math.max(LEAST_HEIGHT, HEIGHT * Math.min(1, cost / top));
    // A column that runs off the scale ends in a point, or a steep rise would pass for a plateau.
    const crown = cost > top ? `V${POINT}L${(left + right) / 2} ${-POINT}L${right} ${POINT}` : `V${y}H${right}`;
    const column = `M${left} ${HEIGHT}${crown}V${HEIGHT}z`;
    outlines.set(id, (outlines.get(id) ?? "") + column);
  }
  return (
    <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      {[...outlines].map(([id, outline]) => (
        <path key={id} data-option={id} d={outline} fill={colourOf(id)} />
      ))}
    </svg>
  );
}

/** The values at which the winner changes: the engine's crossing, or else the first step with the new winner. */
const changesOfWinner = ({ values, winner, crossings }: Sweep) =>
  values.flatMap((value, step) => {
    const pair = [winner[step - 1], winner[step]];
    if (!pair[0] || !pair[1] || pair[0] === pair[1]) return [];
    const crossing = crossings.find(
      (each) => each.value >= values[step - 1] && each.value <= value && each.between.every((id) => pair.includes(id)),
    );
    return crossing?.value ?? value;
  });

function Labels({ path, sweep, scale }: { path: string; sweep: Sweep; scale: SliderScale }) {
  const distance = (value: number) => Math.abs(scale.toPosition(value) - scale.toPosition(numberAt(path) ?? scale.low));
  const [nearest] = changesOfWinner(sweep).sort((a, b) => distance(a) - distance(b));
  function end(step: number): string {
    const cost = winningCost(sweep, step);
    return `${cost === null ? "no option" : usdShort(cost)} at ${briefWords(path, sweep.values[step])}`;
  }
  const [low, high] = [end(0), end(sweep.values.length - 1)];
  const words = (low + high).length > ROOM_FOR_A_UNIT ? tickWords(path) : (value: number) => briefWords(path, value);
  return (
    <p class="slider-labels">
      <span>{low}</span>
      {nearest !== undefined && <span class="slider-change">new winner near {words(nearest)}</span>}
      <span>{high}</span>
    </p>
  );
}

export function SliderCurve({ path }: { path: string }) {
  const scale = sliderScale(path);
  const { value: sweep, pending } = useSweep(path, scale);
  const top = ceiling.value;
  const columns = useMemo(() => sweep && <Columns sweep={sweep} scale={scale} top={top} />, [sweep, scale, top]);
  return (
    <div class="slider-curve-holder">
      <div
        class={pending || stale.value ? "slider-curve pending" : "slider-curve"}
        data-curve={path}
        aria-busy={pending}
      >
        {columns}
        {sweep && <Labels path={path} sweep={sweep} scale={scale} />}
      </div>
      <ChartButton path={path} look="slider-curve-button" />
    </div>
  );
}

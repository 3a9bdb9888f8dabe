/** Behind a slider: each option's cost along its track. */
import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Sweep } from "../../../wasm/types.ts";
import { type SliderScale, sliderScale } from "../../store/slider-scale.ts";
import { colourOf, stale } from "../../store/store.ts";
import { roundedUp, spaced } from "../../ui/geometry.ts";
import { ChartButton } from "../charts/explorer.tsx";
import { dashOf } from "../charts/option-lines.tsx";
import { pricedOptions } from "../charts/options.tsx";
import { crossingsByImportance, useSweep } from "../charts/sweep-chart.tsx";

const HEIGHT = 30;
const HEADROOM = 1.3;
/** The least gap between two rings, as a share of the track. */
const RING_GAP = 0.035;

/** All the curves run from zero to this, so a steeper one matters more. It is round so that it seldom moves. */
const ceiling = computed(() =>
  roundedUp(HEADROOM * Math.max(1, ...pricedOptions().map((option) => option.present_usd))),
);

function Curves({ sweep, scale, top }: { sweep: Sweep; scale: SliderScale; top: number }) {
  const height = (cost: number) => (HEIGHT * (1 - cost / top)).toFixed(2);
  const along = (value: number) => (100 * scale.toPosition(value)).toFixed(2);
  const outline = (costs: (number | null)[]) =>
    costs
      .map((cost, step) =>
        cost === null
          ? ""
          : `${typeof costs[step - 1] === "number" ? "L" : "M"}${along(sweep.values[step])} ${height(cost)}`,
      )
      .join("");
  const inView = crossingsByImportance(sweep).filter(({ present_usd }) => present_usd <= top);
  return (
    <>
      <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        {sweep.options.map(({ id, present_usd }) => (
          <path
            key={id}
            data-option={id}
            d={outline(present_usd)}
            stroke={colourOf(id)}
            stroke-dasharray={dashOf(id)}
          />
        ))}
      </svg>
      <svg aria-hidden="true" class="slider-rings">
        {spaced(inView, ({ value }) => scale.toPosition(value), RING_GAP).map(({ value, present_usd }) => (
          <circle cx={`${along(value)}%`} cy={height(present_usd)} r={2.75} />
        ))}
      </svg>
    </>
  );
}

export function SliderCurve({ path }: { path: string }) {
  const scale = sliderScale(path);
  const { value: sweep, pending } = useSweep(path, scale);
  const top = ceiling.value;
  const curves = useMemo(() => sweep && <Curves sweep={sweep} scale={scale} top={top} />, [sweep, scale, top]);
  return (
    <div class="slider-curve-holder">
      <div
        class={pending || stale.value ? "slider-curve pending" : "slider-curve"}
        data-curve={path}
        aria-busy={pending}
      >
        {curves}
      </div>
      <ChartButton path={path} look="slider-curve-button" />
    </div>
  );
}

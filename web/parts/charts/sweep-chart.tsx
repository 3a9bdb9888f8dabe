/** Every option's cost over one input. */

import type { Sweep } from "../../../wasm/types.ts";
import { usd, usdShort } from "../../../wasm/wording/format.ts";
import { withVerb } from "../../../wasm/wording/names.ts";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { type SliderScale, sliderScale } from "../../store/slider-scale.ts";
import { nameOf } from "../../store/store.ts";
import { extent } from "../../ui/geometry.ts";
import { lazy } from "../../ui/lazy.tsx";
import { axisFor, inputWords, numberAt, tickWords } from "./inputs.ts";
import { WhenAnswered } from "./pending.tsx";
import { noteShown, sweepOver } from "./questions.ts";

const OptionLines = lazy(async () => (await import("./option-lines.tsx")).OptionLines);

export function useSweep(path: string, scale: SliderScale) {
  const args = sweepOver(path, scale);
  return useDebouncedAnalysis("sweep", args, { varied: [path, ...args.with] });
}

/** Crossings that change the winner come first, so that they are the last to be left out for want of room. */
function crossingsByImportance({ values, winner, crossings }: Sweep): Sweep["crossings"] {
  const decisive = ({ value, between }: Sweep["crossings"][number]) => {
    const after = Math.max(
      1,
      values.findIndex((step) => step >= value),
    );
    return Number(between.some((id) => id === winner[after - 1])) + Number(between.some((id) => id === winner[after]));
  };
  return crossings.toSorted((a, b) => decisive(b) - decisive(a));
}

function titleOf(path: string, { winner }: Sweep): string {
  const winners = new Set(winner.filter((id) => id !== null));
  const [first] = winners;
  if (winners.size === 0) return `Cost against ${inputWords(path)}`;
  return winners.size === 1
    ? `Cost against ${inputWords(path)}: ${withVerb(nameOf(first), "wins")} throughout`
    : `Cost against ${inputWords(path)}: the winner changes`;
}

function Curves({ path, scale, sweep }: { path: string; scale: SliderScale; sweep: Sweep }) {
  const now = numberAt(path);
  const [least, most] = extent(sweep.options.flatMap(({ present_usd }) => present_usd.filter((cost) => cost !== null)));
  return (
    <OptionLines
      title={titleOf(path, sweep)}
      note="The fleet is chosen afresh at each value. A ring marks where two options cost the same. A line stops where its option cannot do the work."
      x={axisFor(path, scale)}
      y={{
        label: "Cost in today's money",
        format: usdShort,
        formatFully: usd,
        log: scale.log && least > 0 && most > 30 * least,
      }}
      guides={
        now !== undefined && now >= scale.low && now <= scale.high
          ? [{ axis: "x", at: now, label: `Now ${tickWords(path)(now)}` }]
          : []
      }
      series={sweep.options.map(({ id, present_usd }) => ({
        id,
        points: present_usd.map((y, step) => ({ x: sweep.values[step], y })),
      }))}
      spots={crossingsByImportance(sweep).map(({ value, present_usd }) => ({
        x: value,
        y: present_usd,
        label: tickWords(path)(value),
      }))}
    />
  );
}

export function SweepChart({ path, scale = sliderScale(path) }: { path: string; scale?: SliderScale }) {
  noteShown({ sweep: [path, scale] });
  return (
    <WhenAnswered analysis={useSweep(path, scale)} tall>
      {(sweep) => <Curves path={path} scale={scale} sweep={sweep} />}
    </WhenAnswered>
  );
}

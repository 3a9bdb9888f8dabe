import type { ScaleOptions } from "@observablehq/plot";
import { fromUsd, isDollar, toUsd } from "../../wasm/wording/currency.ts";
import { usdShort, usdTick } from "../../wasm/wording/format.ts";
import { logTicks } from "./geometry.ts";

function evenTicks(low: number, high: number, count: number): number[] {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power * Math.SQRT2 >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, place) => (first + place) * step);
}

/** Charts are drawn in dollars, so an axis of money needs ticks that are round in the reader's currency. */
export function withRoundTicks<Scale extends ScaleOptions | undefined>(scale: Scale): Scale {
  const isMoney = scale?.tickFormat === usdShort || scale?.tickFormat === usdTick;
  if (!scale?.domain || !isMoney || isDollar()) return scale;
  const [low, high] = [...scale.domain].map((end) => fromUsd(end));
  if (!(high > low)) return scale;
  const count = Array.isArray(scale.ticks) ? scale.ticks.length : Number(scale.ticks ?? 5);
  return {
    ...scale,
    ticks: (scale.type === "log" ? logTicks : evenTicks)(low, high, count).map((tick) => toUsd(tick)),
  };
}

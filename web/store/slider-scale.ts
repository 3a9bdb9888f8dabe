/** A slider's span, and where each value lies along it. */

import { keyOf } from "../../wasm/paths.ts";
import type { Field } from "../../wasm/types.ts";
import { currency, fromUsd, isDollar, toUsd } from "../../wasm/wording/currency.ts";
import { fieldAt, inputAt } from "./names.ts";
import { tab, timesReplaced } from "./session.ts";

export interface SliderScale {
  low: number;
  high: number;
  log: boolean;
  /** From 0 at the left end to 1 at the right. */
  toPosition(value: number): number;
  /** Rounded to a figure that somebody might type. */
  toValue(position: number): number;
}

/** No one span suits every chip's price or speed, so these centre on the value. */
const CENTRED_KEYS = ["usd_per_node_hour", "usd_per_node", "tokens_per_s_per_accelerator", "budget_usd"];
const CENTRED_REACH = 2.5;
const USUAL_NODE = 8;
const LOG_FROM_RATIO = 100;

const significant = (value: number, digits: number) => Number(value.toPrecision(digits));

/** A scale of dollars whose stops are round in the reader's currency. */
function inCurrency(low: number, high: number): SliderScale {
  const shown = currency();
  const scale = scaleOver(fromUsd(low, shown), fromUsd(high, shown));
  return {
    low,
    high,
    log: scale.log,
    toPosition: (value) => scale.toPosition(fromUsd(value, shown)),
    toValue: (position) => Math.min(high, Math.max(low, toUsd(scale.toValue(position), shown))),
  };
}

export function scaleOver(low: number, high: number, field?: Partial<Field>): SliderScale {
  if (field?.dimension === "money" && !isDollar()) return inCurrency(low, high);
  const log = low > 0 && high / low >= LOG_FROM_RATIO;
  const warp = log ? Math.log : (value: number) => value;
  const grain = 10 ** Math.floor(Math.log10((high - low) / 50));
  return {
    low,
    high,
    log,
    toPosition: (value) => (value <= low ? 0 : Math.min(1, (warp(value) - warp(low)) / (warp(high) - warp(low)))),
    toValue(position) {
      const along = warp(low) + position * (warp(high) - warp(low));
      const tidy = log ? significant(Math.exp(along), 2) : significant(Math.round(along / grain) * grain, 10);
      return Math.min(high, Math.max(low, field?.type === "whole" ? Math.round(tidy) : tidy));
    },
  };
}

function usualSpan(path: string, field: Field | undefined): [number, number] {
  const [low, high] = field?.usual ?? [0, field?.type === "share" ? 1 : 100];
  if (keyOf(path) === "usd_per_node_hour") {
    const chips = Number(inputAt(path.replace(/\w+$/, "accelerators_per_node"))?.value ?? USUAL_NODE);
    return [(low * chips) / USUAL_NODE, (high * chips) / USUAL_NODE];
  }
  // From nothing to a million gigabytes, an even scale would leave every likely value at the left end.
  return low === 0 && field?.unit === "GB" ? [high / 1e4, high] : [low, high];
}

function spanFor(path: string, field: Field | undefined, value: number | undefined): [number, number] {
  const centred = value && (CENTRED_KEYS.includes(keyOf(path)) || !field?.usual);
  const [low, high] = centred
    ? [significant(value / CENTRED_REACH, 1), significant(value * CENTRED_REACH, 2)]
    : usualSpan(path, field);
  const widened = [Math.min(low, value ?? low), Math.max(high, value ?? high)];
  return [Math.max(widened[0], field?.min ?? -Infinity), Math.min(widened[1], field?.max ?? Infinity)];
}

const scales = new Map<string, SliderScale>();

/** The same object until a value falls outside it, so that the track never moves under a drag. */
export function sliderScale(path: string): SliderScale {
  const key = `${timesReplaced.value} ${tab.value} ${currency().per_usd} ${path}`;
  const given = inputAt(path)?.value;
  const value = typeof given === "number" ? given : undefined;
  const kept = scales.get(key);
  if (kept && (value === undefined || (value >= kept.low && value <= kept.high))) return kept;
  const field = fieldAt(path);
  const scale = scaleOver(...spanFor(path, field, value), field);
  scales.set(key, scale);
  return scale;
}

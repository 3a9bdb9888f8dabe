/** The inputs that an analysis can vary, and the values to try. */

import { keyOf, optionIdOf } from "../../../wasm/paths.ts";
import type { Field } from "../../../wasm/types.ts";
import { compact, fieldValue, number, percent, usdTick } from "../../../wasm/wording/format.ts";
import { inputName } from "../../../wasm/wording/names.ts";
import type { SliderScale } from "../../store/slider-scale.ts";
import {
  fieldAt,
  fieldName,
  inputAt,
  labelOfPath,
  mainInputs,
  nameOf,
  result,
  shortLabelOf,
} from "../../store/store.ts";
import type { Choice } from "../../ui/select.tsx";
import type { Axis } from "./option-lines.tsx";

const NUMERIC: (Field["type"] | undefined)[] = ["number", "whole", "share"];

export function numberAt(path: string): number | undefined {
  const value = inputAt(path)?.value;
  return typeof value === "number" ? value : undefined;
}

/** A dashed line at an input's value, if it has one. */
export function guideAt(path: string, axis: "x" | "y", label: (at: number) => string) {
  const at = numberAt(path);
  return at === undefined ? [] : [{ axis, at, label: label(at) }];
}

/** The main inputs, then the workload's others, then each option's. */
export function inputChoices(): Choice[] {
  const main = mainInputs.value;
  const groups = ["Workload and finance", ...result.value.options.map(({ id }) => shortLabelOf(id))];
  const others = Object.keys(result.value.inputs ?? {})
    .filter((path) => !main.includes(path) && NUMERIC.includes(fieldAt(path)?.type))
    .map((path) => {
      const id = optionIdOf(path);
      return { value: path, label: labelOfPath(path), group: id ? shortLabelOf(id) : groups[0] };
    })
    .sort((a, b) => groups.indexOf(a.group) - groups.indexOf(b.group) || (a.label < b.label ? -1 : 1));
  return [...main.map((path) => ({ value: path, label: labelOfPath(path), group: "Main inputs" })), ...others];
}

/** Round values spread evenly along a scale, from one end to the other. */
export function valuesAlong(scale: SliderScale, steps: number): number[] {
  const between = Array.from({ length: steps - 2 }, (_, step) => scale.toValue((step + 1) / (steps - 1)));
  return [...new Set([scale.low, ...between, scale.high])];
}

const isSpeedFactor = (path: string) => keyOf(path) === "speed_factor";

function speedWords(factor: number): string {
  if (factor === 1) return "as estimated";
  return factor < 1 ? `${percent(1 - factor)} slower` : `${percent(factor - 1)} faster`;
}

export const valueWords = (path: string, value: number) =>
  isSpeedFactor(path) ? speedWords(value) : fieldValue(fieldAt(path), value);

const LONGEST_BRIEF_UNIT = 6;

/** A unit too long to follow every figure, which must then be said once nearby. */
export function longUnit(path: string): string {
  const { unit = "", type } = fieldAt(path) ?? {};
  return type !== "share" && unit.length > LONGEST_BRIEF_UNIT ? unit : "";
}

/** A value with its unit if that is short: "7 days", "55%", "$47.76". */
export const briefWords = (path: string, value: number) =>
  longUnit(path) ? tickWords(path)(value) : valueWords(path, value);

/** Short enough for a tick. */
export function tickWords(path: string): (value: number) => string {
  const field = fieldAt(path);
  if (isSpeedFactor(path)) return (factor) => `×${number(factor)}`;
  if (field?.type === "share") return percent;
  if (field?.dimension === "money") return usdTick;
  return (value) => (Math.abs(value) < 10_000 ? number(value) : compact(value));
}

export function axisLabel(path: string): string {
  const [label, unit] = [labelOfPath(path), fieldAt(path)?.unit];
  return unit && !label.toLowerCase().includes(unit) ? `${label}, ${unit}` : label;
}

export function axisFor(path: string, { low, high, log }: SliderScale): Axis {
  return {
    label: axisLabel(path),
    format: tickWords(path),
    formatFully: (value) => valueWords(path, value),
    log,
    domain: [low, high],
  };
}

/** A label within a sentence. Names such as "Trainium2" and "PUE" keep their capitals. */
export const inputWords = (path: string) => inputName(path, fieldName(path), nameOf);

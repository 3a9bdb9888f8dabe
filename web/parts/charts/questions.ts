/** What the sweep and the map ask the engine. The exports ask the same, about the inputs last on show. */
import type { WorkloadKind } from "../../../wasm/types.ts";
import { type SliderScale, sliderScale } from "../../store/slider-scale.ts";
import { inputAt, linksOf, mainInputs, tab } from "../../store/store.ts";
import { valuesAlong } from "./inputs.ts";

const STEPS = 37;
const [COLUMNS, ROWS] = [21, 15];

export const sweepOver = (path: string, scale = sliderScale(path)) => ({
  input: path,
  with: linksOf(path),
  values: valuesAlong(scale, STEPS),
});

/** What moves with one axis. An input that is on the other axis follows that one. */
const alongWith = (path: string, otherAxis: string) => linksOf(path).filter((other) => other !== otherAxis);

export const mapOver = (across: string, up: string) => ({
  x_input: across,
  x_with: alongWith(across, up),
  x: valuesAlong(sliderScale(across), COLUMNS),
  y_input: up,
  y_with: alongWith(up, across),
  y: valuesAlong(sliderScale(up), ROWS),
});

/** The two main inputs that most often decide each kind of question. */
export function openingPair(main: string[]): (string | undefined)[] {
  if (tab.value === "training") return main.slice(-2);
  if (tab.value === "capacity") return [main.find((path) => path === "workload.utilization") ?? main[0], main.at(-2)];
  return [main[0], tab.value === "run" ? main.at(-1) : main[1]];
}

interface Shown {
  sweep?: [path: string, scale: SliderScale];
  map?: [across: string, up: string];
}

const shown: Partial<Record<WorkloadKind, Shown>> = {};

export function noteShown(chart: Shown): void {
  shown[tab.peek()] = { ...shown[tab.peek()], ...chart };
}

/** Each main input, and the one last charted. */
export function sweepsShown() {
  const last = shown[tab.value]?.sweep;
  const scales = new Map(mainInputs.value.map((path) => [path, sliderScale(path)]));
  if (last && inputAt(last[0])) scales.set(...last);
  return [...scales].map(([path, scale]) => sweepOver(path, scale));
}

export function mapShown() {
  const last = shown[tab.value]?.map;
  const [across, up] = last?.every(inputAt) ? last : openingPair(mainInputs.value);
  return across && up && across !== up ? mapOver(across, up) : undefined;
}

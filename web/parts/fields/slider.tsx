import { fieldValue } from "../../../wasm/wording/format.ts";
import { sliding } from "../../store/debounce.ts";
import { sliderScale } from "../../store/slider-scale.ts";
import { endEdit, fieldAt } from "../../store/store.ts";
import { SliderCurve } from "./slider-curve.tsx";

const STEPS = 200;

function hold(): void {
  sliding.value = true;
  const listening = new AbortController();
  const release = () => {
    listening.abort();
    sliding.value = false;
    endEdit();
  };
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: listening.signal });
}

interface SliderProps {
  path: string;
  label: string;
  value: number | undefined;
  onChange: (value: number) => void;
}

export function Slider({ path, label, value, onChange }: SliderProps) {
  const scale = sliderScale(path);
  const step = Math.round(scale.toPosition(value ?? scale.low) * STEPS);

  // Values are rounded, so neighbouring steps may share one. A key press must go on until the value changes.
  function stepByKey(event: KeyboardEvent): void {
    const direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    for (let next = step + direction; next >= 0 && next <= STEPS; next += direction) {
      const moved = scale.toValue(next / STEPS);
      if (value === undefined || (moved - value) * direction > 0) {
        onChange(moved);
        return;
      }
    }
  }

  return (
    <div class="slider">
      <div class="slider-backdrop">
        <SliderCurve path={path} />
      </div>
      <input
        type="range"
        min={0}
        max={STEPS}
        value={step}
        data-path={path}
        aria-label={`${label}, slider`}
        aria-valuetext={fieldValue(fieldAt(path), value ?? null)}
        onPointerDown={hold}
        onKeyDown={stepByKey}
        onBlur={endEdit}
        onInput={({ currentTarget }) => onChange(scale.toValue(currentTarget.valueAsNumber / STEPS))}
      />
    </div>
  );
}

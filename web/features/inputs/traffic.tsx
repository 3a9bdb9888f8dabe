/** A served model's traffic: one-click kinds of it, the unit that it is typed in, and the rest one click away. */
import { keyOf, valueAt } from "../../../wasm/paths.ts";
import { fieldAt, inputAt, mainInputs, scenario, setInputs } from "../../store/store.ts";
import { TRAFFIC_SHAPES, VOLUMES } from "../../store/traffic-shapes.ts";
import { Fields } from "./limits.tsx";

const pathsOf = (keys: string[]) => keys.map((key) => `workload.${key}`);

const SERVICE = pathsOf([
  ...["prefix_hit_share", "ttft_ms", "tpot_ms", "latency_percentile", "traffic_shape", "peak_to_average"],
  ...["spikes_per_day", "replica_start_minutes", "stack", "speculative_tokens"],
]);

export const Service = () => (
  <Fields paths={SERVICE.filter((path) => inputAt(path) && !mainInputs.value.includes(path))} />
);

export function TrafficShapes() {
  const { workload } = scenario.value;
  return (
    <fieldset class="toggles traffic-shapes small">
      <legend class="visually-hidden">Kind of traffic</legend>
      {Object.entries(TRAFFIC_SHAPES).map(([name, shape]) => {
        const values = Object.entries(shape);
        return (
          <button
            type="button"
            aria-pressed={values.every(([key, value]) => workload[key] === value)}
            onClick={() => setInputs(Object.fromEntries(values.map(([key, value]) => [`workload.${key}`, value])))}
          >
            {name}
          </button>
        );
      })}
    </fieldset>
  );
}

const SECONDS_IN: Record<string, number> = { tokens_per_day: 24 * 3600, tokens_per_month: 730 * 3600 };

/** The same traffic in the next unit, to three figures. */
export function VolumeUnit() {
  const present = VOLUMES.findIndex((path) => mainInputs.value.includes(path));
  const [requests, prompt, reply] = pathsOf(["requests_per_second", "input_len", "output_len"]).map((path) =>
    Number(inputAt(path)?.value),
  );
  if (present < 0 || !(requests > 0)) return null;
  const next = VOLUMES[(present + 1) % VOLUMES.length];
  const seconds = SECONDS_IN[keyOf(next)];
  const same = Number((seconds ? requests * (prompt + reply) * seconds : requests).toPrecision(3));
  const stated = VOLUMES.filter((path) => valueAt(scenario.value, path) !== undefined);
  return (
    <button
      type="button"
      class="link"
      onClick={() => setInputs({ ...Object.fromEntries(stated.map((path) => [path, undefined])), [next]: same })}
    >
      Give {fieldAt(next)?.label.toLowerCase()}
    </button>
  );
}

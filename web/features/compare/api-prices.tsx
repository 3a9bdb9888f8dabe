import { useComputed } from "@preact/signals";
import { InputField } from "../../parts/fields/field.tsx";
import { addOption, scenario } from "../../store/store.ts";
import "./compare.css";

/** An API with no seller has no listed price, so its two boxes stand beside the table. */
export function ApiPrices() {
  const apis = useComputed(() => scenario.value.options.filter(({ kind }) => kind === "api")).value;
  const unlisted = apis.find(({ provider }) => !provider);
  if (apis.length === 0) {
    return (
      <button type="button" class="link small" onClick={() => addOption({ kind: "api" })}>
        Compare with a per-token API price
      </button>
    );
  }
  if (!unlisted) return null;
  return (
    <div class="api-prices">
      <InputField path={`options.${unlisted.id}.usd_per_million_input_tokens`} label="API input" brief />
      {Number(scenario.value.workload.prefix_hit_share) > 0 && (
        <InputField path={`options.${unlisted.id}.usd_per_million_cached_tokens`} label="API cached input" brief />
      )}
      <InputField path={`options.${unlisted.id}.usd_per_million_output_tokens`} label="API output" brief />
    </div>
  );
}

import { valueAt } from "../../../wasm/paths.ts";
import { rate } from "../../../wasm/wording/format.ts";
import { catalog, scenario, setInputs } from "../../store/store.ts";

export function ElectricityPresets({ path }: { path: string }) {
  const presets = catalog.value.figures.filter(
    ({ id, unit }) => id.startsWith("site/electricity/") && unit === "USD/kWh",
  );
  const chosen = presets.find(({ value }) => value === valueAt(scenario.value, path));
  return (
    <select
      class="field-presets"
      aria-label="Electricity price of a place"
      value={chosen?.id ?? ""}
      onChange={({ currentTarget }) =>
        setInputs({ [path]: presets.find(({ id }) => id === currentTarget.value)?.value })
      }
    >
      <option value="">Take it from a place…</option>
      {presets.map(({ id, label, value = 0 }) => (
        <option value={id}>
          {label}: {rate(value)}
        </option>
      ))}
    </select>
  );
}

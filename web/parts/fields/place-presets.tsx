import { valueAt } from "../../../wasm/paths.ts";
import { rate } from "../../../wasm/wording/format.ts";
import { catalog, scenario, setInputs } from "../../store/store.ts";

const BY_FIELD = [
  { key: "usd_per_kwh", under: "site/electricity/", unit: "USD/kWh", name: "Electricity price of a place" },
  { key: "rent_usd_per_kw_month", under: "site/colocation/", unit: "USD/kW-month", name: "Colocation rent of a place" },
];

/** The catalogue's prices by place, for a field that has any. */
export function PlacePresets({ path }: { path: string }) {
  const field = BY_FIELD.find(({ key }) => path.endsWith(`.${key}`));
  // The listed rents leave out power, so they would understate an all-in rent.
  if (!field || valueAt(scenario.value, path.replace(field.key, "site")) === "colocation_all_in") return null;
  const presets = catalog.value.figures.filter(({ id, unit }) => id.startsWith(field.under) && unit === field.unit);
  const chosen = presets.find(({ value }) => value === valueAt(scenario.value, path));
  return (
    <select
      class="field-presets"
      aria-label={field.name}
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

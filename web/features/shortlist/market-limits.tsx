/** Whom the user will buy from, and where. */
import { valueAt } from "../../../wasm/paths.ts";
import { placeName } from "../../store/places.ts";
import { apiSellerName, apiSellersOf, catalog, faultAt, scenario, setInputs } from "../../store/store.ts";

const SELLERS = "constraints.providers";
const PLACES = "constraints.region";

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

function namesAt(path: string): string[] {
  const names = String(valueAt(scenario.value, path) ?? "").split(",");
  return names.map((name) => name.trim()).filter(Boolean);
}

function sellers(): string[] {
  const { instances } = catalog.value;
  const { kind, model } = scenario.value.workload;
  const apis = kind === "inference" ? apiSellersOf(model) : [];
  const names = [...instances.map(({ provider }) => provider), ...apis];
  // The engine parts names at commas, so a name with one in it cannot be asked for.
  return names.filter((name) => typeof name === "string" && !name.includes(","));
}

const sellerName = (name: string) =>
  catalog.value.instances.some(({ provider }) => provider === name) ? name : apiSellerName(name);

export function limitsInBrief(): string {
  const brief = (names: string[], any: string, several: string) =>
    names.length > 1 ? `${names.length} ${several}` : (names[0] ?? any);
  const who = brief(namesAt(SELLERS).map(sellerName), "Any seller", "sellers");
  return `${who}, ${brief(namesAt(PLACES).map(placeName), "anywhere", "places")}`;
}

interface TicksProps {
  legend: string;
  path: string;
  names: string[];
  labelOf: (name: string) => string;
}

/** A name that came with the scenario, such as one region, gets a box beside those offered. */
function Ticks({ legend, path, names, labelOf }: TicksProps) {
  const ticked = namesAt(path);
  const boxes = [...names, ...ticked]
    .filter((name, place, all) => all.findIndex((other) => sameName(name, other)) === place)
    .sort((a, b) => labelOf(a).localeCompare(labelOf(b)));
  function tick(name: string, on: boolean): void {
    const others = ticked.filter((other) => !sameName(name, other));
    setInputs({ [path]: (on ? [...others, name] : others).join(", ") || undefined });
  }
  return (
    <fieldset class="market-ticks">
      <legend>{legend}</legend>
      {boxes.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={ticked.some((other) => sameName(name, other))}
            onChange={({ currentTarget }) => tick(name, currentTarget.checked)}
          />
          {labelOf(name)}
        </label>
      ))}
      {faultAt(path) && <p class="small error">{faultAt(path)}</p>}
    </fieldset>
  );
}

export function MarketLimits() {
  return (
    <div class="stack">
      <p class="muted">With nothing ticked in a list, all of it counts. Hardware that you would own is not affected.</p>
      <Ticks legend="Buy only from" path={SELLERS} names={sellers()} labelOf={sellerName} />
      <Ticks legend="Run only in" path={PLACES} names={Object.values(catalog.value.areas)} labelOf={placeName} />
      <p class="small muted">Ticking a place also leaves out APIs, and sellers that list no location.</p>
    </div>
  );
}

import { tabOf } from "../../../wasm/paths.ts";
import { EXAMPLES, type Example } from "../../store/examples.ts";
import { refreshShortlist } from "../../store/shortlist.ts";
import { beganAsExample, replaceScenario, scenario, scenarios, tab } from "../../store/store.ts";

/** The user's own prices and currency come along, and Undo brings back the rest. */
function open(example: Example): void {
  const catalog = scenarios.value[tabOf(example.scenario.workload)].catalog ?? scenario.value.catalog;
  const { currency } = scenario.value;
  replaceScenario(
    { ...example.scenario, ...(catalog && { catalog }), ...(currency && { currency }) },
    { from: example.scenario },
  );
  if (catalog) refreshShortlist();
}

const asked = ({ workload, options }: Example["scenario"]) => JSON.stringify([workload, options]);

export function ExampleList() {
  const current = asked(scenario.value);
  const shown = EXAMPLES.find((example) => asked(example.scenario) === current);
  const here = (example: Example) => tabOf(example.scenario.workload) === tab.value;
  const entries = (examples: Example[]) => examples.map(({ id, name }) => <option value={id}>{name}</option>);
  return (
    <label>
      Example
      <select
        value={shown?.id ?? ""}
        onChange={({ currentTarget }) => EXAMPLES.filter(({ id }) => id === currentTarget.value).forEach(open)}
      >
        {!shown && (
          <option value="">
            {beganAsExample.value ? "Changed by you" : (scenario.value.title ?? "Your own scenario")}
          </option>
        )}
        {entries(EXAMPLES.filter(here))}
        <optgroup label="In the other tabs">{entries(EXAMPLES.filter((example) => !here(example)))}</optgroup>
      </select>
    </label>
  );
}

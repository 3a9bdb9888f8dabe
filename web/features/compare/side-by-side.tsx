/** Every option in one table, in the chart's order. */
import type { OptionResult } from "../../../wasm/types.ts";
import { caveatTags } from "../../../wasm/wording/caveats.ts";
import { usd } from "../../../wasm/wording/format.ts";
import { statusWord } from "../../parts/charts/option-summary.ts";
import { Comparison, type Measure } from "../../parts/charts/options.tsx";
import { result, stale, tab } from "../../store/store.ts";
import { goTo } from "../../ui/sections.tsx";
import { measuresFor, noted } from "./measures.tsx";
import "./compare.css";

const COST: Measure<OptionResult> = {
  name: "Cost",
  of: (option) =>
    option.status === "ok"
      ? noted(<strong>{usd(option.present_usd)}</strong>, caveatTags(option).join(", "))
      : statusWord(option),
};

const EDIT: Measure<OptionResult> = {
  name: "Assumptions",
  of: ({ id, label }) => (
    <button type="button" class="link" aria-label={`Edit ${label}`} onClick={() => goTo(`option-${id}`)}>
      Edit
    </button>
  ),
};

export function SideBySide() {
  // A mix that comes to the same as another option would only repeat its column.
  const options = result.value.options.filter(({ id }) => !Object.hasOwn(result.value.decision.twins, id));
  if (options.length === 0) return null;
  const measures = measuresFor(tab.value, result.value).map(
    ({ of, ...measure }): Measure<OptionResult> => ({
      ...measure,
      of: (option) => (option.status === "ok" ? of(option) : undefined),
    }),
  );
  return (
    <div class={stale.value ? "side-by-side pending" : "side-by-side"}>
      <Comparison title="The options side by side" options={options} measures={[COST, ...measures, EDIT]} />
    </div>
  );
}

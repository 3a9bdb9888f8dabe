import { count, number } from "../../../wasm/wording/format.ts";
import { pricedOptions } from "../../parts/charts/options.tsx";
import { EXAMPLES } from "../../store/examples.ts";
import { scenario } from "../../store/store.ts";
import "./examples.css";

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A famous run's published hours beside the estimate, for as long as the scenario still describes that run. */
export function PublishedHours() {
  const { workload, options } = scenario.value;
  const example = EXAMPLES.find((each) => each.published && same(each.scenario.workload, workload));
  const published = example?.published;
  if (!published) return null;
  const asRun = ({ id }: { id: string }) => id === published.option;
  const option = pricedOptions().find(asRun);
  if (!option?.hours || !option.training || !same(options.find(asRun), example.scenario.options.find(asRun)))
    return null;
  const { sustained_tokens_per_s_per_accelerator: rate, sustained_low = rate, sustained_high = rate } = option.training;
  const hours = option.hours * option.accelerators;
  return (
    <p class="notice small published-hours">
      {published.by} published <strong>{number(published.accelerator_hours)} GPU-hours</strong>. On{" "}
      {count(option.accelerators)} {option.accelerator_name}s, flopcost estimates <strong>{number(hours)}</strong>,
      likely {number((hours * rate) / sustained_high)} to {number((hours * rate) / sustained_low)}. {published.caveat}{" "}
      The run is among those that the estimate is fitted to.
    </p>
  );
}

import { pricedOptions } from "../../parts/charts/options.tsx";
import { result, tab } from "../../store/store.ts";
import { ClusterViews } from "./cluster.tsx";
import { CapacityViews } from "./finance.tsx";
import { ServingViews } from "./serving.tsx";
import { TrainingViews } from "./training.tsx";

const VIEWS = { training: TrainingViews, capacity: CapacityViews, inference: ServingViews, run: ClusterViews };

/** The views that belong to one kind of workload. */
export function WorkloadViews() {
  const Views = VIEWS[tab.value];
  return (
    <div class="views workload-views">
      {pricedOptions().length === 0 && <p class="muted">No option has a price yet.</p>}
      {result.value.options.length > 0 && <Views />}
    </div>
  );
}

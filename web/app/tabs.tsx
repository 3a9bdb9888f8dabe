import type { WorkloadKind } from "../../wasm/types.ts";
import { tab } from "../store/store.ts";
import { TabList } from "../ui/tab-list.tsx";

const NAMES: Record<WorkloadKind, string> = {
  training: "Train a model",
  capacity: "Buy or rent",
  inference: "Serve a model",
  run: "Price a cluster",
};

function choose(kind: WorkloadKind): void {
  tab.value = kind;
}

export function Tabs() {
  return (
    <TabList label="Your question" look="questions" names={NAMES} chosen={tab.value} panel="panel" onChoose={choose} />
  );
}

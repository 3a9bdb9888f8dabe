import type { WorkloadKind } from "../../wasm/types.ts";
import { tab } from "../store/store.ts";

export const TABS: Record<WorkloadKind, { name: string; intro: string; views: string }> = {
  training: {
    name: "Train a model",
    intro: "From a model and a deadline to a fleet, a date and a bill.",
    views: "Fleets and speed",
  },
  capacity: {
    name: "Buy or rent",
    intro: "Standing demand for chips: rent it, commit, buy, or mix a base with a burst.",
    views: "Cash flow and risk",
  },
  inference: {
    name: "Serve a model",
    intro: "From traffic and latency targets to a fleet and a price per million tokens.",
    views: "Context and latency",
  },
  run: {
    name: "Price a cluster",
    intro: "Also the way in for diffusion, vision and any measured job: give its hours or its steps.",
    views: "Where the money goes",
  },
};

const KINDS = Object.keys(TABS) as WorkloadKind[];

function moveByKey(event: KeyboardEvent): void {
  const at = KINDS.indexOf(tab.value);
  const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  tab.value = KINDS[(to + KINDS.length) % KINDS.length];
  document.getElementById(`tab-${tab.value}`)?.focus();
}

export function Tabs() {
  return (
    <div class="tabs" role="tablist" aria-label="Your question" onKeyDown={moveByKey}>
      {KINDS.map((kind) => (
        <button
          key={kind}
          type="button"
          role="tab"
          id={`tab-${kind}`}
          aria-selected={kind === tab.value}
          aria-controls="panel"
          tabIndex={kind === tab.value ? 0 : -1}
          onClick={() => {
            tab.value = kind;
          }}
        >
          {TABS[kind].name}
        </button>
      ))}
    </div>
  );
}

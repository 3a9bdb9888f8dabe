/** Clusters are compared chip for chip, whatever the size of each seller's node. */
import { isRecord } from "../../wasm/share/shared.ts";
import type { OptionSpec, Scenario } from "../../wasm/types.ts";
import { bundledCatalog } from "./catalog.ts";

const USUAL_NODE = 8;

const same = (a: unknown, b: unknown) => String(a).toLowerCase() === String(b).toLowerCase();

function chipsInNode({ accelerators_per_node: stated, instance, provider }: OptionSpec, within: Scenario): number {
  const lists: unknown[] = [within.catalog?.instances, within.pinned?.instances, bundledCatalog.value.instances];
  const listed = lists
    .flat()
    .filter(isRecord)
    .find((each) => each.accelerators && same(instance, each.name) && (!provider || same(provider, each.provider)));
  return Number(stated ?? listed?.accelerators ?? USUAL_NODE);
}

/** The fewest nodes of `spec` that have as many chips as `like`. */
export function nodesToMatch(spec: OptionSpec, like: OptionSpec | undefined, within: Scenario): number {
  return like ? Math.ceil((Number(like.nodes ?? 1) * chipsInNode(like, within)) / chipsInNode(spec, within)) : 1;
}

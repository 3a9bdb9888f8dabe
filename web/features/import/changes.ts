/** Trying an import on the engine, and then making it. */
import { batch } from "@preact/signals";
import type { Catalog } from "../../../pricing/import/index.ts";
import { isFaults } from "../../../wasm/faults.ts";
import { freshId } from "../../../wasm/paths.ts";
import type { Fault, OptionSpec, Result, Scenario, WorkloadKind } from "../../../wasm/types.ts";
import { addOption, edit, endEdit, engine, scenario, tab } from "../../store/store.ts";
import { withCatalog } from "./apply.ts";

export interface Trial {
  /** Faults that the change would bring. Those that the scenario already has are not held against it. */
  faults: Fault[];
  before?: Result;
  after?: Result;
}

export function tryChange(current: Scenario, changed: Scenario): Trial {
  const [before, after] = [engine().evaluate(current), engine().evaluate(changed)];
  if (!isFaults(after)) return { faults: [], before: isFaults(before) ? undefined : before, after };
  const known = isFaults(before) ? before.errors.map(({ path }) => path) : [];
  return { faults: after.errors.filter(({ path }) => !known.includes(path)) };
}

export function faultsOfAdding(catalog: Catalog, option: OptionSpec): Fault[] {
  const current = scenario.peek();
  // A cluster's options must state a size, which `addOption` will supply.
  const size = current.workload.kind === "run" ? { nodes: 1 } : {};
  const options = [...current.options, { ...size, ...option, id: freshId(current, "new") }];
  return tryChange(current, { ...withCatalog(current, catalog), options }).faults;
}

export function addCatalog(catalog: Catalog, kinds: WorkloadKind[], option?: OptionSpec): void {
  batch(() => {
    const open = tab.peek();
    for (const kind of kinds) {
      tab.value = kind;
      endEdit();
      edit((current) => withCatalog(current, catalog));
    }
    tab.value = open;
    if (option) addOption(option);
  });
}

/** Trying an import on the engine, and then making it. */
import type { Catalog } from "../../../pricing/import/index.ts";
import { isFaults } from "../../../wasm/faults.ts";
import type { Fault, OptionSpec, Result, Scenario, WorkloadKind } from "../../../wasm/types.ts";
import { editTabs, engine, scenario, tab, withOption } from "../../store/store.ts";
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
  return tryChange(current, withOption(withCatalog(current, catalog), option)).faults;
}

/** One step of undo, in however many tabs. `option` joins the open one. */
export function addCatalog(catalog: Catalog, kinds: WorkloadKind[], option?: OptionSpec): void {
  const open = tab.peek();
  editTabs(kinds, (current) => {
    const stocked = withCatalog(current, catalog);
    return option && current.workload.kind === open ? withOption(stocked, option) : stocked;
  });
}

/** Trying an import on the engine, and then making it. */
import { batch } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Catalog } from "../../../pricing/types.ts";
import { isFaults } from "../../../wasm/faults.ts";
import { tabOf } from "../../../wasm/paths.ts";
import type { Fault, OptionSpec, Result, Scenario, WorkloadKind } from "../../../wasm/types.ts";
import { evaluated } from "../../store/evaluation.ts";
import { edit, editTabs, endEdit, scenario, tab, withOption } from "../../store/store.ts";
import { withCatalog } from "./apply.ts";
import { finish } from "./job.ts";

export const UNDO = "Undo takes it back.";

export function changeTab(kind: WorkloadKind, update: (current: Scenario) => Scenario, message: string): void {
  batch(() => {
    tab.value = kind;
    endEdit();
    edit(update);
    finish(`${message} ${UNDO}`);
  });
}

export interface Trial {
  /** Faults that the change would bring. Those that the scenario already has are not held against it. */
  faults: Fault[];
  before?: Result;
  after?: Result;
}

async function tryChange(current: Scenario, changed: Scenario): Promise<Trial> {
  const [before, after] = await Promise.all([evaluated(current), evaluated(changed)]);
  if (!isFaults(after)) return { faults: [], before: isFaults(before) ? undefined : before, after };
  const known = isFaults(before) ? before.errors.map(({ path }) => path) : [];
  return { faults: after.errors.filter(({ path }) => !known.includes(path)) };
}

/** Undefined until the work is done. It is done once for each `subject`. */
export function useAwaited<T>(subject: unknown, work: () => Promise<T>): T | undefined {
  const [done, setDone] = useState<{ subject: unknown; value: T } | undefined>(undefined);
  useEffect(() => void work().then((value) => setDone({ subject, value })), [subject]);
  return done && done.subject === subject ? done.value : undefined;
}

export const useTrial = (imported: object, current: Scenario, change: (current: Scenario) => Scenario) =>
  useAwaited(imported, () => tryChange(current, change(current)));

export async function faultsOfAdding(catalog: Catalog, ...options: OptionSpec[]): Promise<Fault[]> {
  const current = scenario.peek();
  return (await tryChange(current, options.reduce(withOption, withCatalog(current, catalog)))).faults;
}

/** One step of undo, in however many tabs. The `options` join the open one. */
export function addCatalog(catalog: Catalog, kinds: WorkloadKind[], ...options: OptionSpec[]): void {
  const open = tab.peek();
  // Tabs that had the same prices share the merged ones, which may be many.
  const merged = new Map<Scenario["catalog"], Scenario["catalog"]>();
  editTabs(kinds, (current) => {
    merged.set(current.catalog, merged.get(current.catalog) ?? withCatalog(current, catalog).catalog);
    const stocked = Object.values(catalog).some(Boolean)
      ? { ...current, catalog: merged.get(current.catalog) }
      : current;
    return tabOf(current.workload) === open ? options.reduce(withOption, stocked) : stocked;
  });
}

/** The four tabs' scenarios, the engine's answer to the open one, and every way of changing them. */
import { batch, computed, signal } from "@preact/signals";
import { isWithin } from "../../wasm/paths.ts";
import type { Engine, Fault, Result, Scenario, WorkloadKind } from "../../wasm/types.ts";
import { EXAMPLES, OPENING_EXAMPLES } from "./examples.ts";
import { begun, type History, recorded, redone, undone } from "./history.ts";
import { withEditsOwned } from "./suggested.ts";

/** What stands in a text box while it is being typed, or after it could not be read. */
export interface Draft {
  text: string;
  problem?: string;
}

interface TabState {
  history: History<Scenario>;
  drafts: Record<string, Draft>;
}

const freshTab = (opening: Scenario): TabState => ({ history: begun(opening), drafts: {} });

const tabs = {
  training: signal(freshTab(OPENING_EXAMPLES.training)),
  capacity: signal(freshTab(OPENING_EXAMPLES.capacity)),
  inference: signal(freshTab(OPENING_EXAMPLES.inference)),
  run: signal(freshTab(OPENING_EXAMPLES.run)),
};

let running: Engine | undefined;

export function setEngine(started: Engine): void {
  running = started;
}

export function engine(): Engine {
  if (!running) throw new Error("The engine has not started");
  return running;
}

export const tab = signal<WorkloadKind>("training");
const openTab = computed(() => tabs[tab.value].value);

/** The open tab's scenario as it stands, even if the engine refuses it. */
export const scenario = computed(() => openTab.value.history.present);
export const drafts = computed(() => openTab.value.drafts);
/** What is being typed into or dragged, if anything is. */
export const editInProgress = () => openTab.peek().history.cause;
export const canUndo = computed(() => openTab.value.history.past.length > 0);
export const canRedo = computed(() => openTab.value.history.future.length > 0);

export const scenarios = computed(
  () =>
    Object.fromEntries(Object.entries(tabs).map(([kind, { value }]) => [kind, value.history.present])) as Record<
      WorkloadKind,
      Scenario
    >,
);

const startingPoints = new WeakMap(EXAMPLES.map((example) => [example.scenario, example.scenario]));

/** The example, link or saved page that the open scenario began as, if any. Reset goes back to it. */
export const startingPoint = computed(() => startingPoints.get(scenario.value));
export const beganAsExample = computed(() => EXAMPLES.some((example) => example.scenario === startingPoint.value));

export const markAsStart = (start: Scenario) => startingPoints.set(start, start);

function inherit(child: Scenario, parent: Scenario): void {
  const start = startingPoints.get(parent);
  if (start) startingPoints.set(child, start);
}

const answer = computed(() => engine().evaluate(scenario.value, { inputs: true }));

const NO_RESULT: Result = {
  decision: { objective: "cost", winner: null, order: [], runner_up: null, margin: null, ties: [], twins: {} },
  cheapest: null,
  options: [],
  warnings: [],
  engine_version: "",
  prices: { oldest: null, newest: null },
  inputs: {},
};

const lastGood: Partial<Record<WorkloadKind, { scenario: Scenario; result: Result }>> = {};

const good = computed(() => {
  if (!("errors" in answer.value)) lastGood[tab.value] = { scenario: scenario.value, result: answer.value };
  return lastGood[tab.value] ?? { scenario: scenario.value, result: NO_RESULT };
});

/** The last good answer, with its `inputs`. It has no options if the tab's scenario has never been accepted. */
export const result = computed(() => good.value.result);
/** The scenario that `result` answers. */
export const answered = computed(() => good.value.scenario);

const NO_FAULTS: Fault[] = [];

/** Text that could not be read, then values that the engine refused. */
export const faults = computed(() => {
  const unread = Object.entries(drafts.value).flatMap(([path, { problem }]) =>
    problem ? [{ path, message: problem }] : [],
  );
  const refused = "errors" in answer.value ? answer.value.errors : [];
  const all = [...unread, ...refused.filter(({ path }) => !drafts.value[path]?.problem)];
  return all.length > 0 ? all : NO_FAULTS;
});

/** `result` does not answer what the form now says. */
export const stale = computed(() => faults.value.length > 0);

function change(update: (current: TabState) => Partial<TabState>): void {
  const open = tabs[tab.peek()];
  open.value = { ...open.peek(), ...update(open.peek()) };
}

const without = (all: TabState["drafts"], parent: string) =>
  Object.fromEntries(Object.entries(all).filter(([path]) => !isWithin(path, parent)));

export const setDraft = (path: string, draft: Draft | undefined) =>
  change(({ drafts }) => ({ drafts: draft ? { ...drafts, [path]: draft } : without(drafts, path) }));

let noteEdit: ((before: Scenario, after: Scenario) => void) | undefined;

/** The listener hears of each edit just before it is made. */
export function onEdit(listener: typeof noteEdit): void {
  noteEdit = listener;
}

/** One step of undo, unless it has the same `cause` as the step before. */
export function edit(update: (current: Scenario) => Scenario, cause?: string): void {
  const before = scenario.peek();
  const after = withEditsOwned(before, update(before), cause);
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  inherit(after, before);
  noteEdit?.(before, after);
  change(({ history }) => ({ history: recorded(history, after, cause) }));
}

/** Finishes the last edit: the two are undone as one, and typing goes on in the same step. */
export function amend(present: Scenario): void {
  inherit(present, scenario.peek());
  change(({ history }) => ({ history: { ...history, present } }));
}

/** Ends a run of changes, so that the next is undone apart from it. */
export const endEdit = () => change(({ history }) => ({ history: { ...history, cause: undefined } }));

/** Counts the times that a whole scenario was put in place of another. */
export const timesReplaced = signal(0);

/** Opens a scenario in the tab for its workload. With `fresh`, there is nothing to undo. */
export function replaceScenario(next: Scenario, { fresh = false, from = next } = {}): void {
  batch(() => {
    if (Object.hasOwn(tabs, next.workload?.kind)) tab.value = next.workload.kind;
    delete lastGood[tab.peek()];
    timesReplaced.value++;
    const present = Array.isArray(next.options) ? next : { ...next, options: [] };
    inherit(present, from);
    change(({ history }) => ({ history: fresh ? begun(present) : recorded(history, present), drafts: {} }));
  });
}

export const undo = () => change(({ history }) => ({ history: undone(history), drafts: {} }));
export const redo = () => change(({ history }) => ({ history: redone(history), drafts: {} }));

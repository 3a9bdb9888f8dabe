/** The four tabs' scenarios, the engine's answer to the open one, and every way of changing them. */
import { batch, computed, effect, signal } from "@preact/signals";
import { isWithin, tabOf } from "../../wasm/paths.ts";
import type { Fault, Range, Result, Scenario, WorkloadKind } from "../../wasm/types.ts";
import { answerTo } from "./evaluation.ts";
import { EXAMPLES, OPENING_EXAMPLES } from "./examples.ts";
import { abandoned, begun, type History, recorded, redone, undone } from "./history.ts";
import { withEditsOwned } from "./suggested.ts";

export { engine, isSlow, setEngine } from "./evaluation.ts";

/** The values that some text asks for, by path. A cell's are its whole list, so they are worked out when wanted. */
export interface Wish {
  values: () => Record<string, unknown>;
  range?: Range;
}

/** What stands in a text box while it is being typed, or after it was refused. */
export interface Draft {
  text: string;
  problem?: string;
  /** It could be read, but not beside the other values as they were. */
  wish?: Wish;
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
export const beganAsExample = computed(() => {
  const start = JSON.stringify(startingPoint.value);
  return EXAMPLES.some((example) => JSON.stringify(example.scenario) === start);
});

export const markAsStart = (start: Scenario) => startingPoints.set(start, start);

/** Each tab's starting point, for keeping over a reload. Reset needs no prices, which may be many. */
export const startsOfTabs = () =>
  Object.values(scenarios.peek()).flatMap((open): Scenario[] => {
    const start = startingPoints.get(open);
    return start ? [{ ...start, catalog: undefined, pinned: undefined }] : [];
  });

function inherit(child: Scenario, parent: Scenario): void {
  const start = startingPoints.get(parent);
  if (start) startingPoints.set(child, start);
}

const answer = computed(() => answerTo(scenario.value));

/** The worker is answering the open scenario, and `result` is that of an earlier one, if any. */
export const working = computed(() => answer.value === undefined);

export const whenAnswered = () =>
  new Promise<void>((resolve) => {
    const stop = effect(() => {
      if (!working.value) resolve(queueMicrotask(() => stop()));
    });
  });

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
  if (answer.value && !("errors" in answer.value))
    lastGood[tab.value] = { scenario: scenario.value, result: answer.value };
  return lastGood[tab.value] ?? { scenario: scenario.value, result: NO_RESULT };
});

/** The last good answer, with its `inputs`. It has no options if the tab's scenario has never been accepted. */
export const result = computed(() => good.value.result);
/** The scenario that `result` answers. */
export const answered = computed(() => good.value.scenario);

const NO_FAULTS: Fault[] = [];

/** The engine's objections to the scenario as it stands. */
export const refusals = computed(() => (answer.value && "errors" in answer.value ? answer.value.errors : NO_FAULTS));

/** Text that was refused, then the scenario's own faults. */
export const faults = computed(() => {
  const unread = Object.entries(drafts.value).flatMap(([path, { problem }]) =>
    problem ? [{ path, message: problem }] : [],
  );
  const all = [...unread, ...refusals.value.filter(({ path }) => !drafts.value[path]?.problem)];
  return all.length > 0 ? all : NO_FAULTS;
});

/** `result` does not answer what the form now says. */
export const stale = computed(() => faults.value.length > 0);

function change(update: (current: TabState) => Partial<TabState>, kind = tab.peek()): void {
  const open = tabs[kind];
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

/** For each of the tabs that one edit changed, the scenario that it changed. */
type SharedStep = Partial<Record<WorkloadKind, Scenario>>;

/** By the scenario that the step came after. */
const sharedSteps = new WeakMap<Scenario, SharedStep>();

/** An imported catalogue can be large, and is never changed in place. */
const sameScenario = ({ catalog: own, ...one }: Scenario, { catalog: other, ...another }: Scenario) =>
  own === other && JSON.stringify(one) === JSON.stringify(another);

/** One step of undo, unless it has the same `cause` as the step before. */
export function edit(update: (current: Scenario) => Scenario, cause?: string): void {
  const before = scenario.peek();
  const after = withEditsOwned(before, update(before), cause);
  if (sameScenario(after, before)) return;
  inherit(after, before);
  sharedSteps.delete(before);
  noteEdit?.(before, after);
  change(({ history }) => ({ history: recorded(history, after, cause) }));
}

/** Finishes the last edit: the two are undone as one, and typing goes on in the same step. */
export function amend(present: Scenario): void {
  inherit(present, scenario.peek());
  change(({ history }) => ({ history: { ...history, present } }));
}

/** Takes back the run of changes in progress, if it has this cause. */
export const abandonEdit = (cause: string) => change(({ history }) => ({ history: abandoned(history, cause) }));

/** Ends a run of changes, so that the next is undone apart from it. */
export const endEdit = () => change(({ history }) => ({ history: { ...history, cause: undefined } }));

/** Counts the times that a whole scenario was put in place of another. */
export const timesReplaced = signal(0);

/** Opens a scenario in the tab for its workload. With `fresh`, there is nothing to undo. */
export function replaceScenario(next: Scenario, { fresh = false, from = next } = {}): void {
  batch(() => {
    if (Object.hasOwn(tabs, tabOf(next.workload))) tab.value = tabOf(next.workload);
    delete lastGood[tab.peek()];
    timesReplaced.value++;
    const present = Array.isArray(next.options) ? next : { ...next, options: [] };
    inherit(present, from);
    change(({ history }) => ({ history: fresh ? begun(present) : recorded(history, present), drafts: {} }));
  });
}

/** One edit of several tabs, which is undone and redone in them all. */
export function editTabs(kinds: WorkloadKind[], update: (current: Scenario) => Scenario): void {
  const open = tab.peek();
  const step: SharedStep = {};
  batch(() => {
    for (const kind of kinds) {
      tab.value = kind;
      const before = scenario.peek();
      edit(update);
      if (scenario.peek() === before) continue;
      step[kind] = before;
      sharedSteps.set(before, step);
    }
    tab.value = open;
  });
}

/** A tab that has been changed again since a shared step is left alone, and has the step in its own history. */
function travel(move: typeof undone<Scenario>, stepFollows: (history: History<Scenario>) => Scenario | undefined) {
  const before = stepFollows(openTab.peek().history);
  const step = (before && sharedSteps.get(before)) ?? {};
  const alongside = (kind: WorkloadKind) => step[kind] && step[kind] === stepFollows(tabs[kind].peek().history);
  const kinds = (Object.keys(tabs) as WorkloadKind[]).filter((kind) => kind === tab.peek() || alongside(kind));
  batch(() => {
    for (const kind of kinds) change(({ history }) => ({ history: move(history), drafts: {} }), kind);
  });
}

export const undo = () => travel(undone, ({ past }) => past.at(-1));
export const redo = () => travel(redone, ({ present, future }) => (future.length > 0 ? present : undefined));

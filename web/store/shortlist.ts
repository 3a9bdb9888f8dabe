/** After an edit, the engine's shortlist takes the place of the suggested options. */

import { computed, effect, signal } from "@preact/signals";
import { isFaults } from "../../wasm/faults.ts";
import { tabOf } from "../../wasm/paths.ts";
import type { Result, Scenario, WorkloadKind } from "../../wasm/types.ts";
import { requestAnalysis } from "./analysis.ts";
import { amend, edit, endEdit, onEdit, scenario, timesReplaced } from "./session.ts";
import {
  asOwn,
  followsMarket,
  isSuggested,
  productOf,
  withOptionsFixed,
  withOptionsFreed,
  withoutSuggested,
  withShortlist,
} from "./suggested.ts";

/** Scenarios made by an edit whose shortlist is not in yet. Undo can come back to one. */
const waiting = new WeakSet<Scenario>();
/** Scenarios that came with no options and have been asked about, so that an empty answer is not asked for again. */
const asked = new WeakSet<Scenario>();
/** The sets above cannot be watched, so this counts their changes. */
const changes = signal(0);

/** The products that the user has removed from each tab. */
const removed = signal<Partial<Record<WorkloadKind, string[]>>>({});

const removedHere = computed(() => new Set(removed.value[tabOf(scenario.value.workload)]));

export const following = computed(() => followsMarket(scenario.value));

/** The comparison has less than the whole shortlist, because the user fixed it or removed something. */
export const marketLeftOut = computed(() => {
  const shown = new Set(scenario.value.options.map(productOf));
  return !following.value || [...removedHere.value].some((product) => !shown.has(product));
});

const unanswered = computed(() => {
  const open = scenario.value;
  const due = waiting.has(open) || (open.options.length === 0 && !asked.has(open));
  return changes.value > 0 && due && following.value ? open : undefined;
});

/** The suggested options are those of an earlier question. */
export const shortlistPending = computed(() => unanswered.value !== undefined);

/** For a question that has been put in place of another, and is new to the market. */
export function refreshShortlist(): void {
  waiting.add(scenario.peek());
  if (changes.peek() > 0) changes.value++;
}

/** All that the shortlist depends on. An imported catalogue can be large, so it is compared by identity. */
function asksTheSame(before: Scenario, after: Scenario): boolean {
  const stays = new Set(after.options.map(({ id }) => id));
  const question = ({ catalog: _, pinned: __, title: ___, options, ...rest }: Scenario) =>
    JSON.stringify([rest, options.filter(({ id }) => stays.has(id)).map((each) => ({ ...asOwn(each), label: null }))]);
  return before.catalog === after.catalog && before.pinned === after.pinned && question(before) === question(after);
}

function noteEdit(before: Scenario, after: Scenario): void {
  if (waiting.has(before) || !asksTheSame(before, after)) waiting.add(after);
  const gone = before.options.filter((option) => !after.options.some(({ id }) => id === option.id));
  const products = gone.filter(isSuggested).map(productOf);
  if (products.length > 0) setRemoved([...removedHere.peek(), ...products]);
}

function setRemoved(products: string[]): void {
  removed.value = { ...removed.peek(), [tabOf(scenario.peek().workload)]: products };
}

function takeAnswer(question: Scenario, answer: Result | undefined): void {
  const completed = answer ? withShortlist(question, answer, removedHere.peek()) : question;
  const changed = JSON.stringify(completed.options) !== JSON.stringify(question.options);
  if (changed && completed.options.length > 0) {
    amend(completed);
    return;
  }
  waiting.delete(question);
  asked.add(question);
  changes.value++;
}

/** An embed never calls this: its author chose the options. */
export function followEdits(): void {
  onEdit(noteEdit);
  timesReplaced.subscribe(() => setRemoved([]));
  changes.value++;
  // A newer edit withdraws the request, so an answer is only ever laid over the scenario that asked for it.
  effect(() => {
    const question = unanswered.value;
    if (!question) return;
    return requestAnalysis("recommend", withoutSuggested(question), (answer) =>
      takeAnswer(question, isFaults(answer) ? undefined : answer),
    );
  });
}

function step(update: (current: Scenario) => Scenario): void {
  endEdit();
  edit(update);
}

export const keepOption = (id: string) =>
  step((current) => ({ ...current, options: current.options.map((each) => (each.id === id ? asOwn(each) : each)) }));

export const fixOptions = () => step(withOptionsFixed);

export function followMarket(): void {
  setRemoved([]);
  if (!following.peek()) step(withOptionsFreed);
  refreshShortlist();
}

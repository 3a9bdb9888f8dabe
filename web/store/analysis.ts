/** Analyses for components, off the main thread. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isFaults } from "../../wasm/faults.ts";
import { checksum } from "../../wasm/share/checksum.ts";
import type { Drawn } from "../../wasm/share/page.ts";
import type * as Api from "../../wasm/types.ts";
import { SIMULATION } from "../../wasm/wording/standing.ts";
import { Queue } from "./queue.ts";
import type { Call, Runner } from "./runner.ts";
import { answered, engine, isSlow, working } from "./session.ts";

export interface Analyses {
  evaluate: Api.Result;
  rank: Api.Result;
  recommend: Api.Result;
  sweep: Api.Sweep;
  "break-even": Api.BreakEven;
  simulate: Api.Simulation;
  sensitivity: Api.Sensitivity;
  insights: Api.Insights;
  map: Api.WinnerMap;
  fleets: Api.Fleets;
  "serving-curves": Api.ServingCurves;
  "review-plan": Api.PlanReview;
  pin: Api.Scenario;
}

export interface Analysis<T> {
  /** While `pending`, the answer to the same question about the same options before the last change, if any. */
  value: T | undefined;
  /** `value` is absent or out of date, and must look it: put the class `pending` on whatever shows it. */
  pending: boolean;
  error: string | undefined;
}

let queue = new Queue(() => Promise.reject("no engine is running"));

export function startAnalyses(runner: Runner): void {
  queue = new Queue(runner);
}

/** The analyses of one scenario, which travel with a page that was drawn ahead. */
export interface Answers {
  /** A digest of the scenario, which may have been edited by hand in the file since. */
  of: string;
  list: { verb: string; args: object; answer: unknown }[];
}

const digestOf = (scenario: Api.Scenario) => checksum(JSON.stringify(scenario));

/** Larger answers are quicker to work out again than to carry. */
const LARGEST_CARRIED = 200_000;

export function rememberAnswers({ of, list }: Answers, scenario: Api.Scenario): void {
  if (of !== digestOf(scenario)) return;
  for (const { verb, args, answer } of list) queue.remember(queue.keyOf({ verb, scenario, args }), answer);
}

/** What the components ask for, while they are drawn to text. */
let asked: Map<string, Call> | undefined;

/**
 * Calls `draw` until every analysis that it asks for is in, or `waitMs` is up. `saved` is the open scenario as the
 * file will hold it.
 */
export async function drawSettled(draw: () => string, saved: Api.Scenario, waitMs?: number): Promise<Drawn> {
  let late = waitMs === 0;
  const timeUp = new Promise((done) => waitMs && setTimeout(done, waitMs, true));
  for (;;) {
    const calls = new Map<string, Call>();
    let html: string;
    try {
      asked = calls;
      html = draw();
    } finally {
      asked = undefined;
    }
    const missing = [...calls].filter(([key]) => queue.known(key) === undefined);
    if (missing.length > 0 && !late) {
      const answers = missing.map(([, call]) => new Promise((done) => queue.request(call, done)));
      late = (await Promise.race([Promise.all(answers), timeUp])) === true;
      continue;
    }
    const list = [...calls]
      .map(([key, { verb, args }]) => ({ verb, args, answer: queue.known(key) }))
      .filter(({ answer }) => answer !== undefined && JSON.stringify(answer).length <= LARGEST_CARRIED);
    return { html, answers: { of: digestOf(saved), list } satisfies Answers };
  }
}

const messageOf = ({ errors }: Api.Faults) => errors.map(({ message }) => message).join(" ");

/** Returns the way to withdraw the request, after which `listener` is not called. */
export function requestAnalysis<Verb extends keyof Analyses>(
  verb: Verb,
  scenario: Api.Scenario,
  listener: (answer: Api.Answer<Analyses[Verb]>) => void,
): () => void {
  return queue.request({ verb, scenario, args: {} }, (answer) => listener(answer as Api.Answer<Analyses[Verb]>));
}

/** Rejects with the engine's message if it refuses. */
export function analyse<Verb extends keyof Analyses>(
  verb: Verb,
  scenario: Api.Scenario,
  args: object = {},
): Promise<Analyses[Verb]> {
  return new Promise((resolve, reject) => {
    queue.request({ verb, scenario, args }, (answer) =>
      isFaults(answer) ? reject(new Error(messageOf(answer))) : resolve(answer as Analyses[Verb]),
    );
  });
}

/** The worker's answer if it is in, or else one worked out on the spot. Undefined if the engine refuses. */
export function analyseNow<Verb extends keyof Analyses>(verb: Verb, scenario: Api.Scenario, args: object = {}) {
  const known = queue.known(queue.keyOf({ verb, scenario, args }));
  const answer = known === undefined || isFaults(known) ? engine().call(verb, scenario, args) : known;
  return isFaults(answer) ? undefined : (answer as Analyses[Verb]);
}

interface Settings {
  /** It must be the same object from one render to the next. The default is the one that `result` answers. */
  scenario?: Api.Scenario;
  enabled?: boolean;
  /** Arguments for a rough answer, worked out on the spot where there is no earlier one to show while pending. */
  rough?: object;
}

export function useAnalysis<Verb extends keyof Analyses>(
  verb: Verb,
  args: object = {},
  { scenario = answered.value, enabled = true, rough }: Settings = {},
): Analysis<Analyses[Verb]> {
  const call = { verb, scenario, args };
  const key = queue.keyOf(call);
  const question = JSON.stringify([verb, args, scenario.workload?.kind, scenario.options.map(({ id }) => id)]);
  const held = useRef<{ key: string; question: string; answer: unknown } | undefined>(undefined);
  const [, redraw] = useState({});

  // Any other scenario is made afresh at each drawing, and so would never be in.
  if (enabled && scenario === answered.peek()) asked?.set(key, call);
  if (enabled && rough && !isSlow(scenario) && held.current?.question !== question && queue.known(key) === undefined) {
    const roughKey = queue.keyOf({ ...call, args: rough });
    if (queue.known(roughKey) === undefined) queue.remember(roughKey, engine().call(verb, scenario, rough));
    held.current = { key: roughKey, question, answer: queue.known(roughKey) };
  }
  if (queue.known(key) !== undefined) held.current = { key, question, answer: queue.known(key) };
  const current = held.current?.key === key;

  useLayoutEffect(() => {
    if (!enabled || current) return;
    return queue.request(call, (answer) => {
      held.current = { key, question, answer };
      redraw({});
    });
  }, [key, enabled]);

  const answer = held.current?.question === question && (enabled || current) ? held.current.answer : undefined;
  const pending = enabled && (!current || working.value);
  if (isFaults(answer)) return { value: undefined, pending, error: current ? messageOf(answer) : undefined };
  return { value: answer as Analyses[Verb] | undefined, pending, error: undefined };
}

/** The first few draws come at once, so that neither the verdict nor the chart opens in one form and turns to another. */
export const useOdds = (enabled: boolean) => useAnalysis("simulate", SIMULATION, { enabled, rough: { draws: 300 } });

/** A scenario is answered on the spot, unless that would hold up the page. Then a worker answers it. */
import { signal } from "@preact/signals";
import type { Answer, Engine, Result, Scenario } from "../../wasm/types.ts";
import { Queue } from "./queue.ts";
import type { Call, Runner } from "./runner.ts";

let running: Engine | undefined;

export function setEngine(started: Engine): void {
  running = started;
}

export function engine(): Engine {
  if (!running) throw new Error("The engine has not started");
  return running;
}

/** Slow answers are large ones. */
const ANSWERS_KEPT = 8;

let worker: Queue | undefined;

export function answerSlowOnesIn(runner: Runner): void {
  worker = new Queue(runner, ANSWERS_KEPT);
}

const MOST_ON_THE_SPOT = { options: 24, optionMonths: 1200, ownPrices: 500, ms: 150 };

/** The lists may be edited by hand, and the engine reports their faults. */
const listIn = (holder: unknown, key: string): unknown[] => {
  const list = (holder as Record<string, unknown> | null | undefined)?.[key];
  return Array.isArray(list) ? list : [];
};

function ownPrices({ catalog }: Scenario): number {
  const offers = listIn(catalog, "instances").map((instance) => Math.max(1, listIn(instance, "offers").length));
  return offers.reduce((sum, count) => sum + count, listIn(catalog, "figures").length);
}

const outline = ({ workload, options }: Scenario) => `${workload?.kind} ${options.length}`;

/** One slow evaluation may be the browser's own pause, or its first meeting with the code. Two in a row are not. */
let slowRun = { outline: "", length: 0 };

export function isSlow(scenario: Scenario): boolean {
  if (!worker) return false;
  const options = scenario.options.length;
  return (
    scenario.workload?.kind === "portfolio" ||
    options > MOST_ON_THE_SPOT.options ||
    options * Number(scenario.workload?.months ?? 0) > MOST_ON_THE_SPOT.optionMonths ||
    ownPrices(scenario) > MOST_ON_THE_SPOT.ownPrices ||
    (slowRun.length > 1 && slowRun.outline === outline(scenario))
  );
}

function onTheSpot(scenario: Scenario): Answer<Result> {
  const started = performance.now();
  const answer = engine().evaluate(scenario, { inputs: true });
  const slow = performance.now() - started > MOST_ON_THE_SPOT.ms;
  slowRun = { outline: outline(scenario), length: slow ? slowRun.length + 1 : 0 };
  return answer;
}

const arrivals = signal(0);
let withdraw: (() => void) | undefined;

const evaluation = (scenario: Scenario): Call => ({ verb: "evaluate", scenario, args: { inputs: true } });
const pinning = (scenario: Scenario): Call => ({ verb: "pin", scenario, args: {} });
const known = (call: Call) => worker?.known(worker.keyOf(call));

/** For the open scenario. Undefined while the worker has it, and then whatever read it is run again. */
export function answerTo(scenario: Scenario): Answer<Result> | undefined {
  withdraw?.();
  if (!isSlow(scenario)) return onTheSpot(scenario);
  const answer = known(evaluation(scenario));
  if (answer !== undefined) return answer as Answer<Result>;
  const seen = arrivals.value;
  withdraw = worker?.request(evaluation(scenario), () => {
    arrivals.value = seen + 1;
  });
  return undefined;
}

const inTheWorker = (call: Call) => new Promise((done) => worker?.request(call, done));

/** For a scenario that is not the open one. */
export const evaluated = async (scenario: Scenario) =>
  (isSlow(scenario)
    ? await inTheWorker(evaluation(scenario))
    : engine().evaluate(scenario, { inputs: true })) as Answer<Result>;

/** After this, `pin` answers at once. */
export const preparePin = (scenario: Scenario) => (isSlow(scenario) ? inTheWorker(pinning(scenario)) : undefined);

export const pin = (scenario: Scenario) => (known(pinning(scenario)) ?? engine().pin(scenario)) as Answer<Scenario>;

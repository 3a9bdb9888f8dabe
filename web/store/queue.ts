/** The queue of analyses. Callers who ask the same thing share one answer, and what nobody awaits is dropped. */
import type { Answer, Scenario } from "../../wasm/types.ts";
import { inPieces, type Pieces } from "./pieces.ts";
import type { Call, Runner } from "./runner.ts";

/** The verdict rests on these, so they go first. */
const URGENT_VERBS = ["simulate", "insights", "sensitivity"];
const ANSWERS_KEPT = 200;

type Listener = (answer: Answer<unknown>) => void;

interface Job extends Call {
  key: string;
  pieces: Pieces;
  next: object;
  listeners: Set<Listener>;
}

export class Queue {
  #runner: Runner;
  #answersKept: number;
  #jobs = new Map<string, Job>();
  #answers = new Map<string, unknown>();
  #scenarioNumbers = new WeakMap<Scenario, number>();
  #scenariosSeen = 0;
  #busy = false;

  constructor(runner: Runner, answersKept = ANSWERS_KEPT) {
    this.#runner = runner;
    this.#answersKept = answersKept;
  }

  /** Scenarios are never changed in place, so their identity stands for their content. */
  keyOf({ verb, scenario, args }: Call): string {
    if (!this.#scenarioNumbers.has(scenario)) this.#scenarioNumbers.set(scenario, this.#scenariosSeen++);
    return `${this.#scenarioNumbers.get(scenario)} ${verb} ${JSON.stringify(args)}`;
  }

  known(key: string): unknown {
    return this.#answers.get(key);
  }

  remember(key: string, answer: unknown): void {
    this.#answers.set(key, answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > this.#answersKept) this.#answers.delete(oldest);
  }

  /** Returns the way to withdraw the request. */
  request(call: Call, listener: Listener): () => void {
    const key = this.keyOf(call);
    if (this.#answers.has(key)) {
      listener(this.#answers.get(key));
      return () => {};
    }
    const job = this.#jobs.get(key) ?? this.#enqueue(key, call);
    job.listeners.add(listener);
    return () => job.listeners.delete(listener);
  }

  #enqueue(key: string, call: Call): Job {
    const pieces = inPieces(call.verb, call.args);
    const job = { ...call, key, pieces, next: pieces.next().value as object, listeners: new Set<Listener>() };
    this.#jobs.set(key, job);
    // Waiting a turn lets all the requests of one render arrive before the most urgent is chosen.
    queueMicrotask(() => this.#work());
    return job;
  }

  #mostUrgent(): Job | undefined {
    for (const job of this.#jobs.values()) if (job.listeners.size === 0) this.#jobs.delete(job.key);
    const waiting = [...this.#jobs.values()];
    // The shortlist may change the options, and then every other analysis is asked again.
    const shortlist = waiting.find((job) => job.verb === "recommend");
    return shortlist ?? waiting.find((job) => URGENT_VERBS.includes(job.verb)) ?? waiting[0];
  }

  async #work(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    for (let job = this.#mostUrgent(); job; job = this.#mostUrgent()) {
      const answer = await this.#runner({ verb: job.verb, scenario: job.scenario, args: job.next }).catch(
        (failure) => ({ errors: [{ path: "", message: `The analysis failed: ${failure}` }] }),
      );
      const step = job.pieces.next(answer);
      if (!step.done) {
        job.next = step.value;
        continue;
      }
      this.#jobs.delete(job.key);
      this.remember(job.key, step.value);
      for (const listener of job.listeners) listener(step.value);
    }
    this.#busy = false;
  }
}

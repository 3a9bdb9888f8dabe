/** Where analyses run: in a worker if one starts, and otherwise on the main thread between its other work. */
import type { Engine, Scenario } from "../../wasm/types.ts";

export interface Call {
  verb: string;
  scenario: Scenario;
  args: object;
}

/** Takes one call at a time. */
export type Runner = (call: Call) => Promise<unknown>;

/** An imported catalogue can be large, so it is not sent twice in a row. */
export interface WorkerCall extends Call {
  sameCatalog: boolean;
}

export interface WorkerStart {
  wasm: Uint8Array<ArrayBuffer>;
  catalog: string;
}

/** The worker answers its start and each call with one of these. */
export type WorkerReply = { answer: unknown } | { failure: string };

const WORKER_START_LIMIT_MS = 10_000;

export const onMainThread =
  (engine: Engine): Runner =>
  async ({ verb, scenario, args }) => {
    await new Promise((resume) => setTimeout(resume));
    return engine.call(verb, scenario, args);
  };

function ask(worker: Worker, message: WorkerCall | WorkerStart): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>) =>
      "failure" in data ? reject(new Error(data.failure)) : resolve(data.answer);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(message);
  });
}

async function startWorker(source: string, start: WorkerStart): Promise<Worker> {
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const tooLate = new Promise((_, reject) => setTimeout(reject, WORKER_START_LIMIT_MS));
  try {
    await Promise.race([ask(worker, start), tooLate]);
    return worker;
  } catch (failure) {
    worker.terminate();
    throw failure;
  }
}

/** The worker starts with the first call. If it cannot, or later fails, `fallback` takes over for good. */
export function inWorker(source: string, start: WorkerStart, fallback: Runner): Runner {
  let started: Promise<Worker | undefined> | undefined;
  let sent: Scenario["catalog"];
  return async (call) => {
    started ??= startWorker(source, start).catch(() => undefined);
    const worker = await started;
    if (!worker) return fallback(call);
    const { catalog, ...rest } = call.scenario;
    const sameCatalog = catalog !== undefined && catalog === sent;
    sent = catalog ?? sent;
    try {
      return await ask(worker, { ...call, scenario: sameCatalog ? rest : call.scenario, sameCatalog });
    } catch {
      worker.terminate();
      started = Promise.resolve(undefined);
      return fallback(call);
    }
  };
}

/** Starting a worker and asking it one thing. It is small, since it runs before the rest of the page is read. */
import type { WorkerCall } from "./runner.ts";

export interface WorkerStart {
  /** Packed, as the page holds it. */
  wasm: string;
  catalog: string;
}

/** The worker answers its start and each call with one of these. */
export type WorkerReply = { answer: unknown } | { failure: string };

const START_LIMIT_MS = 10_000;

export function ask(worker: Worker, message: WorkerCall | WorkerStart): Promise<unknown> {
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

/** Undefined if none will start. */
export async function startWorker(source: string, start: WorkerStart): Promise<Worker | undefined> {
  let worker: Worker | undefined;
  try {
    worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    await Promise.race([ask(worker, start), new Promise((_, reject) => setTimeout(reject, START_LIMIT_MS))]);
    return worker;
  } catch {
    worker?.terminate();
    return undefined;
  }
}

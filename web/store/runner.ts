/** Where analyses run: in a worker if one starts, and otherwise on the main thread between its other work. */
import type { Engine, Scenario } from "../../wasm/types.ts";
import { ask } from "./start-worker.ts";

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

export const onMainThread =
  (engine: Engine): Runner =>
  async ({ verb, scenario, args }) => {
    await new Promise((resume) => setTimeout(resume));
    return engine.call(verb, scenario, args);
  };

/** The worker is got with the first call. If it does not start, or later fails, `fallback` takes over for good. */
export function inWorker(start: () => Promise<Worker | undefined>, fallback: Runner): Runner {
  let started: Promise<Worker | undefined> | undefined;
  let sent: Scenario["catalog"];
  return async (call) => {
    started ??= start();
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

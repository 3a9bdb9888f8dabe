/** A second engine, for the analyses that would hold up the page. */
import { createEngine } from "../../wasm/engine.ts";
import type { Engine, Scenario } from "../../wasm/types.ts";
import type { WorkerCall, WorkerReply, WorkerStart } from "./runner.ts";

let engine: Engine;
let catalog: Scenario["catalog"];

function answer({ verb, scenario, args, sameCatalog }: WorkerCall): unknown {
  catalog = scenario.catalog ?? catalog;
  return engine.call(verb, sameCatalog ? { ...scenario, catalog } : scenario, args);
}

async function respond(message: WorkerCall | WorkerStart): Promise<WorkerReply> {
  try {
    if ("verb" in message) return { answer: answer(message) };
    engine = await createEngine(message);
    return { answer: "ready" };
  } catch (failure) {
    return { failure: String(failure) };
  }
}

self.onmessage = async ({ data }) => self.postMessage(await respond(data));

/** A second engine, for the analyses that would hold up the page. */
import { createEngine } from "../../wasm/engine.ts";
import type { Engine } from "../../wasm/types.ts";
import type { Call, WorkerReply, WorkerStart } from "./runner.ts";

let engine: Engine;

async function respond(message: Call | WorkerStart): Promise<WorkerReply> {
  try {
    if ("verb" in message) return { answer: engine.call(message.verb, message.scenario, message.args) };
    engine = await createEngine(message);
    return { answer: "ready" };
  } catch (failure) {
    return { failure: String(failure) };
  }
}

self.onmessage = async ({ data }) => self.postMessage(await respond(data));

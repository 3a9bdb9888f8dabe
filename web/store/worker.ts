/** A second engine, for the analyses that would hold up the page. */
import { createEngine } from "../../wasm/engine.ts";
import type { Engine, Scenario } from "../../wasm/types.ts";
import { unpack } from "../../wasm/unpack.ts";
import { date, list, usd } from "../../wasm/wording/format.ts";
import { OPENING_EXAMPLES } from "./examples.ts";
import type { WorkerCall } from "./runner.ts";
import type { WorkerReply, WorkerStart } from "./start-worker.ts";

let engine: Engine;
let catalog: Scenario["catalog"];

function answer({ verb, scenario, args, sameCatalog }: WorkerCall): unknown {
  catalog = scenario.catalog ?? catalog;
  return engine.call(verb, sameCatalog ? { ...scenario, catalog } : scenario, args);
}

/**
 * A browser compiles each wasm function, and loads each kind of locale data, on first use and once for all threads.
 * So what is first used here, while the page reads its own code, is ready for the page.
 */
async function start({ wasm, catalog }: WorkerStart): Promise<void> {
  engine = await createEngine({ wasm: await unpack(wasm), catalog });
  engine.evaluate(OPENING_EXAMPLES.training, { inputs: true });
  engine.describe();
  list([usd(1e6), date("2026-01-01")]);
}

async function respond(message: WorkerCall | WorkerStart): Promise<WorkerReply> {
  try {
    if ("verb" in message) return { answer: answer(message) };
    await start(message);
    return { answer: "ready" };
  } catch (failure) {
    return { failure: String(failure) };
  }
}

self.onmessage = async ({ data }) => self.postMessage(await respond(data));

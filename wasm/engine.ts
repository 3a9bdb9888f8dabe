import createBindings, { type Bindings } from "#glue";
import { refusal } from "./faults.ts";
import { encodeRequest } from "./request.ts";
import type { Engine } from "./types.ts";

export { isFaults } from "./faults.ts";

export interface EngineSource {
  wasm: BufferSource | WebAssembly.Module;
  /** The catalogue as JSON text. */
  catalog: string;
  /** Awaited between the long steps of starting. */
  pause?: () => Promise<void>;
}

interface Instance {
  bindings: Bindings;
  memory: WebAssembly.Memory;
}

function instantiate(module: WebAssembly.Module): Promise<Instance> {
  return new Promise((resolve, reject) => {
    let memory: WebAssembly.Memory;
    createBindings({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports)
          .then((instance) => {
            memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory) as never;
            done(instance);
          })
          .catch(reject);
      },
    }).then((bindings) => resolve({ bindings, memory }), reject);
  });
}

function withParsed(instance: Instance, catalog: string): Instance {
  instance.bindings.parse(new TextEncoder().encode(catalog));
  return instance;
}

function load(instance: Instance): Instance {
  const fault = instance.bindings.load();
  if (fault) throw new Error(`The catalogue is malformed: ${fault}`);
  return instance;
}

/**
 * A trap leaves an instance's heap in an unknown state, and making an instance is asynchronous while calls are not.
 * So a spare stands by, and takes over at the next call. Were it made only on failure, one trap would fail the rest
 * of a loop over scenarios.
 */
async function startRuntime({ wasm, catalog, pause }: EngineSource): Promise<Pick<Engine, "call" | "memoryBytes">> {
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
  const [first, ...spares] = await Promise.all([instantiate(module), instantiate(module)]);
  const standby: Instance[] = spares;
  withParsed(first, catalog);
  await pause?.();
  let active: Instance | undefined = load(first);

  function run(verb: string, document: Uint8Array, settings: Uint8Array): unknown {
    const current = active ?? standby.pop();
    if (!current) return refusal("the engine is restarting: try again");
    try {
      active ??= load(withParsed(current, catalog));
      return JSON.parse(current.bindings.call(verb, document, settings));
    } catch (fault) {
      active = undefined;
      instantiate(module).then((spare) => standby.push(spare), console.error);
      return refusal(`the engine could not finish with this input and was restarted (${fault})`);
    }
  }

  return {
    call(verb, given, args = {}) {
      const [document, settings] = [encodeRequest(given), encodeRequest(args)];
      if (!Array.isArray(document) && !Array.isArray(settings)) return run(verb, document, settings);
      return { errors: [document, settings].filter(Array.isArray).flat() };
    },
    memoryBytes: () => active?.memory.buffer.byteLength ?? 0,
  };
}

/** Starts an engine. It rejects if the wasm or the catalogue is malformed; its methods never throw. */
export async function createEngine(source: EngineSource): Promise<Engine> {
  const { call, memoryBytes } = await startRuntime(source);
  const verb =
    <T>(name: string) =>
    (document: unknown = {}, args?: object) =>
      call(name, document, args) as T;
  return {
    call,
    memoryBytes,
    describe: verb("describe"),
    schema: verb("schema"),
    evaluate: verb("evaluate"),
    rank: verb("rank"),
    recommend: verb("recommend"),
    sweep: verb("sweep"),
    breakEven: verb("break-even"),
    simulate: verb("simulate"),
    sensitivity: verb("sensitivity"),
    insights: verb("insights"),
    map: verb("map"),
    fleets: verb("fleets"),
    servingCurves: verb("serving-curves"),
    pin: verb("pin"),
    repeat: verb("repeat"),
    reviewPlan: verb("review-plan"),
    crossings: verb("crossings"),
    mergeCatalogs: verb("merge-catalogs"),
    model: (model, args) => verb<never>("model")(typeof model === "string" ? JSON.stringify(model) : model, args),
    throughput: verb("throughput"),
  };
}

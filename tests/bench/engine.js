// The wasm engine in Node, on the page's default example.
import assert from "node:assert/strict";
import { shippedCatalog } from "../../scripts/build/catalog.ts";
import { readWasm } from "../../scripts/build/inputs.ts";
import { createEngine } from "../../wasm/engine.ts";
import { OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { answered, medianTime } from "./measure.js";

const example = OPENING_EXAMPLES.training;
const wasm = await WebAssembly.compile(readWasm());
const catalog = shippedCatalog();

/** An engine with empty caches. */
const fresh = () => createEngine({ wasm, catalog });

/** An engine that has answered the scenario once, as the page's has. */
async function warm(scenario = example) {
  const engine = await fresh();
  answered(engine.evaluate(scenario));
  return engine;
}

const rank = (engine) => engine.rank(example, { brief: true });
const simulate = (draws) => (engine) => engine.simulate(example, { draws });

function bestLayout(engine) {
  // The batch and the context are those that GPT-3 was trained with.
  const query = {
    kind: "training",
    model: "gpt3-175b",
    accelerator: "h100",
    accelerators: 1024,
    precision: "bf16",
    seq_len: 2048,
    global_batch_seqs: 1536,
  };
  const [answer] = answered(engine.throughput([query]));
  assert.ok(answer.layout, answer.reason);
  return answer;
}

/** A large mixture with targets at a percentile, which has the most layouts and splits to search. */
const agent = (input_len = 30_000) => ({
  version: 1,
  workload: {
    kind: "inference",
    model: "kimi-k2.5",
    precision: "native",
    requests_per_second: 20,
    input_len,
    output_len: 800,
    prefix_hit_share: 0.85,
    ttft_ms: 2000,
    tpot_ms: 50,
    latency_percentile: 0.95,
    months: 12,
  },
  options: ["trainium2", "h200", "b200"].map((accelerator) => ({
    id: accelerator,
    kind: "cloud",
    accelerator,
    purchase: "on_demand",
    usd_per_node_hour: 40,
  })),
});

export async function* engine() {
  const offers = answered(rank(await fresh())).options.length;
  yield {
    what: "Best layout for GPT-3 175B on 1,024 H100s, empty caches",
    unit: "ms",
    target: 10,
    value: await medianTime(fresh, bestLayout),
  };
  yield {
    what: `Ranking ${offers} offers, fleets sized, empty caches`,
    unit: "ms",
    target: 80,
    value: await medianTime(fresh, rank),
  };
  yield {
    what: "A serving edit that needs new layouts on three chips",
    unit: "ms",
    target: 100,
    value: await medianTime(
      () => warm(agent()),
      (engine) => engine.evaluate(agent(31_000), { inputs: true }),
    ),
  };
  yield {
    what: "Ranking every offer for that serving, empty caches",
    unit: "ms",
    target: 300,
    value: await medianTime(fresh, (engine) => engine.rank(agent(), { brief: true })),
  };
  yield {
    what: `10,000 draws of ${example.options.length} options`,
    unit: "ms",
    target: 100,
    value: await medianTime(warm, simulate(10_000)),
  };
}

export async function* memory() {
  const engine = await fresh();
  // Every evaluation has a new price and token count, and every hundredth a new context, which no cached layout fits.
  const evaluateFrom = (first) => {
    for (let index = first; index < first + 10_000; index++) {
      const workload = {
        ...example.workload,
        tokens: 1e12 + index * 1e6,
        seq_len: 2048 + 16 * Math.floor(index / 100),
      };
      const options = example.options.with(1, { ...example.options[1], usd_per_node_hour: 30 + index / 1000 });
      answered(engine.evaluate({ ...example, workload, options }, { inputs: true }));
    }
    return engine.memoryBytes() / 1e6;
  };
  const size = evaluateFrom(0);
  yield { what: "Wasm memory after 10,000 evaluations", unit: "MB", target: 64, value: size };
  yield { what: "Its growth over 10,000 more", unit: "MB", target: 0, value: evaluateFrom(10_000) - size };
}

const tenTimes = (items, vary) =>
  [...Array(10).keys()].flatMap((copy) => items.map((item) => (copy ? vary(item, copy) : item)));

function tenCatalogs() {
  const parsed = JSON.parse(catalog);
  const instances = tenTimes(parsed.instances, (instance, copy) => ({ ...instance, name: `${instance.name} ${copy}` }));
  return JSON.stringify({ ...parsed, instances });
}

export async function* scaling() {
  const crowded = {
    ...example,
    options: tenTimes(example.options, (option, copy) => ({ ...option, id: `${option.id}-${copy}` })),
  };
  const large = tenCatalogs();
  const evaluate = (scenario) =>
    medianTime(
      () => warm(scenario),
      (engine) => engine.evaluate(scenario),
      31,
    );
  const ratios = {
    draws: (await medianTime(warm, simulate(100_000), 5)) / (await medianTime(warm, simulate(10_000))),
    options: (await evaluate(crowded)) / (await evaluate(example)),
    catalogue:
      (await medianTime(() => createEngine({ wasm, catalog: large }), rank, 5)) / (await medianTime(fresh, rank)),
  };
  for (const [work, value] of Object.entries(ratios))
    yield { what: `Time at ten times the ${work}`, unit: "x", target: 10, value };
}

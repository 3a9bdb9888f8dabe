/** Fine-tunes, images and the runs that everyone knows, on the catalogue that ships. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCatalog } from "../../scripts/build/inputs.ts";
import { FAMOUS_RUNS } from "../../web/store/famous-runs.ts";
import { engine } from "./support.ts";

const p5 = { id: "a", kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase: "on_demand" };
const scenarioOf = (workload, option = {}, assume = "nothing") => ({
  version: 1,
  assume,
  workload: { kind: "training", ...workload },
  options: [{ ...p5, nodes: 1, usd_per_node_hour: 55.04, ...option }],
});
const priced = (...parts) => engine.evaluate(scenarioOf(...parts)).options[0];
const faultOf = (workload) => engine.evaluate(scenarioOf(workload)).errors.map(({ path }) => path);
const ask = (query) => engine.throughput([{ kind: "training", accelerator: "h100", accelerators: 64, ...query }])[0];
const near = (got, expected, share = 1e-9) =>
  assert.ok(Math.abs(got / expected - 1) <= share, `${got} against ${expected}`);

test("Llama 3.1 405B and DeepSeek-V3 come within 30% of their published hours, and within the range", () => {
  const llama = { model: "llama3-405b", accelerators: 16_384, seq_len: 8192, global_batch_seqs: 2048 };
  const deepseek = { model: "deepseek-v3", accelerators: 2048, seq_len: 4096, global_batch_seqs: 15_360 };
  for (const [query, tokens, hours] of [
    [llama, 15e12, 30.84e6],
    [{ ...deepseek, precision: "fp8", stack: "vendor" }, 14.8e12, 2.664e6],
  ]) {
    const published = tokens / hours / 3600;
    const answer = ask(query);
    near(answer.sustained_tokens_per_s_per_accelerator, published, 0.3);
    assert.ok(answer.sustained_low < published && published < answer.sustained_high, query.model);
  }
});

test("LoRA on one Trainium2 comes within a quarter of the published 3,301 tokens a second", () => {
  const query = { model: "llama3-8b", accelerator: "trainium2", accelerators: 1, seq_len: 2048, global_batch_seqs: 8 };
  near(ask({ ...query, method: "lora", lora_rank: 16 }).tokens_per_s_per_accelerator, 3301, 0.25);
});

test("QLoRA fits 70B on one H100, and LoRA does not", () => {
  const status = (method) =>
    priced({ model: "llama3-70b", tokens: 1e8, method, seq_len: 1024 }, { instance: "p5.4xlarge" }).status;
  assert.deepEqual([status("qlora"), status("lora")], ["ok", "infeasible"]);
});

test("Llama 4 attends in chunks of 8,192 in three layers of four", () => {
  const attention = 6 * 40 * 256 * (12 * 65_536 + 36 * 4096);
  const weights = 6 * (17_172_398_080 - 202_048 * 5120);
  const hours = (1e11 * (weights + attention)) / (0.4 * 989e12 * 8) / 3600;
  const option = priced({ model: "llama4-scout", tokens: 1e11, seq_len: 131_072 }, { nodes: 32, mfu: 0.4 });
  near(option.total_usd, hours * 55.04, 1e-3);
});

test("examples that fill a quarter of each sequence take four times as long, unless the speed is measured", () => {
  const packed = { model: "llama3-8b", tokens: 1e9, method: "lora", seq_len: 2048 };
  const padded = { ...packed, packed: false, example_len: 512 };
  near(priced(padded).hours, 4 * priced(packed).hours);
  near(priced({ ...packed, packed: false }).hours, 2 * priced(packed).hours);
  near(priced(padded, { tokens_per_s_per_accelerator: 1000 }).hours, 1e9 / 8000 / 3600);
  assert.deepEqual(faultOf({ ...padded, example_len: 4096 }), ["workload.example_len"]);
});

test("a small job bears a sixteenth of a long run's overhead", () => {
  const overhead = (tokens) => {
    const { inputs } = engine.evaluate(scenarioOf({ model: "llama3-8b", tokens }, {}, "typical"), { inputs: true });
    return inputs["workload.overhead_share"].value;
  };
  assert.ok(overhead(1e12) > 0.1);
  near(overhead(1e7), overhead(1e12) / 16);
});

test("images become tokens by their resolution and patch size", () => {
  const tokensOf = (workload) => priced(workload, { tokens_per_s_per_accelerator: 1000 }).hours * 3600 * 8000;
  near(tokensOf({ model: "vit-b-16", images: 1e6 }), 1e6 * (14 * 14 + 1));
  near(tokensOf({ model: "vit-l-14", images: 1e6, resolution: 336 }), 1e6 * (24 * 24 + 1));
  near(tokensOf({ model: "dit-xl-2", image_steps: 1000, global_batch_seqs: 256 }), 256_000 * 16 * 16);
  near(tokensOf({ model: "dit-xl-2", images: 1e6, resolution: 512, extra_tokens: 77 }), 1e6 * (32 * 32 + 77));
  near(tokensOf({ model: { parameters: 2e9 }, samples: "diffusion", images: 1e6 }), 1e6 * 16 * 16);
  near(tokensOf({ model: "vit-b-32", tokens: 5e9 }), 5e9);
});

test("inputs for images that are missing or at odds are named", () => {
  assert.deepEqual(faultOf({ model: "vit-b-16" }), ["workload.images"]);
  assert.deepEqual(faultOf({ model: "vit-b-16", images: 1e6, resolution: 8 }), ["workload.resolution"]);
  assert.deepEqual(faultOf({ model: "vit-b-16", image_steps: 100 }), ["workload.global_batch_seqs"]);
  const both = { model: "vit-b-16", images: 1e6, image_steps: 100, global_batch_seqs: 8 };
  assert.deepEqual(faultOf(both), ["workload.image_steps"]);
});

test("an estimate says what its chip has no run of", () => {
  const onTrainium = { model: "qwen3-30b-a3b", accelerator: "trainium2", precision: "fp8" };
  assert.equal(ask(onTrainium).unmeasured, "No published run on Trainium2 uses FP8 or experts.");
  assert.equal(ask({ ...onTrainium, accelerator: "h100" }).unmeasured, undefined);
  assert.match(ask({ model: "qwen3.5-27b" }).unmeasured, /kind of attention/);
  assert.match(ask({ model: "llama3-8b", accelerator: "trainium3" }).unmeasured, /No training run on Trainium3/);
  assert.match(ask({ model: "dit-xl-2" }).unmeasured, /Diffusion is unchecked/);
});

test("the nearest runs are of the same kind", () => {
  const nearest = (workload) => priced({ tokens: 1e9, ...workload }, { nodes: 8 }).training.nearest_runs;
  assert.ok(nearest({ model: "llama3-8b", method: "lora" }).every(({ method }) => method === "lora"));
  assert.match(nearest({ model: "qwen3-30b-a3b" })[0].model, /qwen3-30b-a3b|gpt-oss/);
});

test("each famous run's example has the tokens, the fleet and the hours of its published row", () => {
  const rows = JSON.parse(readCatalog()).whole_runs;
  for (const { id, published, scenario } of FAMOUS_RUNS) {
    const row = rows.find(({ accelerator_hours }) => accelerator_hours === published.accelerator_hours);
    assert.deepEqual([scenario.workload.tokens, 8 * scenario.options[0].nodes], [row.tokens, row.accelerators], id);
  }
});

/** API providers and software caveats, on today's catalogue. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { caveatClauses } from "../../wasm/wording/caveats.ts";
import { engine, rented } from "./support.ts";

const traffic = { kind: "inference", requests_per_second: 1, input_len: 800, output_len: 200, months: 1 };

function answer(workload, option, more = {}) {
  const options = [{ id: "a", ...option }];
  return engine.evaluate({ version: 1, assume: "nothing", workload: { ...traffic, ...workload }, options, ...more });
}

const priced = (...question) => answer(...question).options[0];
const near = (got, expected) => assert.ok(Math.abs(got / expected - 1) < 1e-9, `${got} is not ${expected}`);
const bedrock = { kind: "api", provider: "bedrock" };

test("a provider's listed prices are used, its cached one among them", () => {
  // 2.628M requests of 1,000 tokens at $0.72 a million.
  near(priced({ model: "llama3-70b" }, bedrock).total_usd, 1892.16);
  const agent = { model: "kimi-k3", prefix_hit_share: 0.75 };
  near(priced(agent, bedrock).total_usd, 2.628 * (200 * 3 + 600 * 0.3 + 200 * 15));
  // A cached token never costs more than one that is not.
  near(priced(agent, { ...bedrock, usd_per_million_input_tokens: 0.1 }).total_usd, 2.628 * (800 * 0.1 + 200 * 15));
});

test("Bedrock is named properly, counts as AWS and takes its credits", () => {
  const llama = { model: "llama3-70b" };
  const onAws = { constraints: { providers: "AWS" } };
  const { status, label } = priced(llama, bedrock, onAws);
  assert.deepEqual([status, label], ["ok", "Amazon Bedrock API"]);
  const other = priced(llama, { kind: "api", provider: "deepinfra" }, onAws);
  assert.deepEqual([other.status, other.label], ["infeasible", "DeepInfra API"]);
  const credits = [{ provider: "AWS", usd: 1000, months: 1 }];
  near(priced(llama, bedrock, { finance: { credits } }).total_usd, 892.16);
});

test("a context beyond the model's limit warns", () => {
  assert.match(answer({ model: "llama2-7b", input_len: 100_000 }, rented()).warnings.join(" "), /beyond the 4,096/);
});

test("what a chip's software is not known to run is named", () => {
  const trainium = rented({ instance: "trn2.48xlarge", region: "us-east-2", purchase: "capacity_block" });
  const inferentia = rented({ instance: "inf2.48xlarge" });
  const unproven = (model, precision, option) => priced({ model, precision }, option).unproven;
  assert.equal(unproven("llama3-70b", "bf16", trainium), undefined);
  assert.equal(unproven("gpt-oss-120b", "bf16", trainium), undefined);
  assert.deepEqual(unproven("gpt-oss-120b", "native", trainium), ["fp4"]);
  assert.deepEqual(unproven("minimax-m2.7", "native", trainium), ["model", "community_port"]);
  assert.deepEqual(unproven("glm-5.3", "native", trainium), ["latent", "sparse"]);
  assert.deepEqual(unproven("gemma-4-31b", "native", trainium), ["model"]);
  assert.deepEqual(unproven("nemotron-3-nano-30b-a3b", "native", inferentia), ["experts", "state_space"]);
  assert.equal(unproven("glm-5.3", "native", rented()), undefined);
  assert.equal(unproven("glm-5.3", "native", { ...trainium, tokens_per_s_per_accelerator: 100 }), undefined);
  assert.match(
    caveatClauses(priced({ model: "glm-5.3", precision: "native" }, trainium)),
    /Trainium2's software is not known to handle latent attention or sparse attention/,
  );
});

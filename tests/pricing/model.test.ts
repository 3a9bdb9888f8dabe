import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, read, refused } from "./support.ts";

const base = {
  hidden_size: 1024,
  num_hidden_layers: 12,
  num_attention_heads: 16,
  intermediate_size: 3000,
  vocab_size: 32000,
};

/** Checks the keys given; undefined means that the key must be absent. */
function expectShape(config, expected) {
  const { architecture } = read("model", config);
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, architecture[key]])), expected);
}

test("a mixture of experts takes the expert's width, and its stated head size", () => {
  assert.deepEqual(read("model", fixture("config.json")).architecture, {
    ...{ layers: 6, hidden: 1024, heads: 16, kv_heads: 4, head_dim: 128, v_head_dim: 128, vocab: 50000 },
    ...{
      ffn: 512,
      experts: 32,
      top_k: 4,
      dense_layers: 1,
      dense_ffn: 4096,
      gated_mlp: true,
      tied_embeddings: true,
      causal: true,
    },
  });
});

test("keys left out take their family's defaults, and the notes say so", () => {
  expectShape(
    { ...base, model_type: "llama" },
    { kv_heads: 16, head_dim: 64, tied_embeddings: false, gated_mlp: true },
  );
  expectShape({ ...base, model_type: "mistral" }, { kv_heads: 8, sliding_window: 4096, sliding_layers: 12 });
  expectShape({ ...base, model_type: "mistral", sliding_window: null }, { sliding_layers: undefined });
  expectShape({ ...base, model_type: "bert" }, { causal: false, gated_mlp: false, ffn: 3000 });
  expectShape(
    { model_type: "gpt2", n_embd: 64, n_head: 4, n_layer: 2, n_inner: null, vocab_size: 99 },
    { ffn: 256, tied_embeddings: true },
  );
  const text_config = {
    model_type: "gemma3_text",
    hidden_size: 2560,
    intermediate_size: 10240,
    num_hidden_layers: 34,
    sliding_window: 1024,
  };
  expectShape(
    { model_type: "gemma3", text_config },
    { heads: 8, kv_heads: 4, head_dim: 256, vocab: 262208, sliding_layers: 29 },
  );
  assert.match(read("model", { text_config }).notes.join(" "), /vocab_size = 262208.*Only the text model/);
});

test("a window that is switched off is ignored", () => {
  const qwen = { ...base, model_type: "qwen2", num_key_value_heads: 4, sliding_window: 512, max_window_layers: 9 };
  expectShape({ ...qwen, use_sliding_window: false }, { sliding_window: undefined });
  expectShape({ ...qwen, use_sliding_window: true }, { sliding_window: 512, sliding_layers: 3 });
});

test("Falcon's key-value heads follow its generation", () => {
  const falcon = { hidden_size: 1024, n_layer: 2, n_head: 16, vocab_size: 99, multi_query: true };
  expectShape({ ...falcon, model_type: "RefinedWebModel" }, { kv_heads: 1, ffn: 4096 });
  expectShape({ ...falcon, model_type: "RefinedWeb", n_head_kv: 4 }, { kv_heads: 4 });
  expectShape({ ...falcon, model_type: "falcon", num_kv_heads: 16, new_decoder_architecture: false }, { kv_heads: 1 });
  expectShape({ ...falcon, model_type: "falcon", num_kv_heads: 8, new_decoder_architecture: true }, { kv_heads: 8 });
});

test("latent attention, shared experts and dense first layers are counted", () => {
  const experts = { ...base, num_experts_per_tok: 2, moe_intermediate_size: 500 };
  const latent = { kv_lora_rank: 256, q_lora_rank: null, qk_nope_head_dim: 96, qk_rope_head_dim: 32, v_head_dim: 96 };
  expectShape(
    {
      ...experts,
      ...latent,
      model_type: "deepseek_v2",
      n_routed_experts: 8,
      n_shared_experts: 2,
      first_k_dense_replace: 3,
    },
    {
      head_dim: 128,
      v_head_dim: 96,
      q_lora_rank: undefined,
      ffn: 500,
      shared_experts: 2,
      dense_layers: 3,
      dense_ffn: 3000,
    },
  );
  expectShape(
    { ...experts, model_type: "qwen2_moe", num_experts: 8, shared_expert_intermediate_size: 2000 },
    { shared_experts: 4 },
  );
});

test("what cannot be counted is refused by name", () => {
  const causes = {
    mamba2: /state-space/,
    jamba: /hybrid/,
    t5: /encoder-decoder/,
    novel: /"novel" is not a family/,
    constructor: /not a family/,
  };
  for (const [model_type, cause] of Object.entries(causes)) refused({ ...base, model_type }, cause);
  refused(base, /no model_type/);
  refused({ ...base, model_type: "llama", num_local_experts: 8 }, /no experts/);
  refused({ ...base, model_type: "llama", layer_types: ["linear_attention"] }, /linear_attention/);
});

test("a missing or malformed key is named", () => {
  for (const hidden_size of [undefined, null, 0, -4, 1.5, "wide", [1024, 2048]]) {
    const { errors } = refused({ text_config: { ...base, model_type: "qwen2", hidden_size } }, /hidden_size/);
    assert.equal(errors[0].path, "text_config.hidden_size");
  }
});

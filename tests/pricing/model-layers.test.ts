/** Small configs in the manner of each current family. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { read, refused } from "./support.ts";

const base = {
  hidden_size: 1024,
  num_hidden_layers: 8,
  num_attention_heads: 8,
  intermediate_size: 3000,
  vocab_size: 999,
};
const experts = { n_routed_experts: 16, num_experts_per_tok: 2, moe_intermediate_size: 500 };
const latent = { kv_lora_rank: 256, q_lora_rank: 384, qk_nope_head_dim: 96, qk_rope_head_dim: 32, v_head_dim: 64 };
const indexer = { index_topk: 512, index_n_heads: 4, index_head_dim: 32 };
const repeated = (times, ...items) => Array.from({ length: times }, () => items).flat();

const shapeOf = (config) => read("model", { ...base, ...config }).architecture;
/** Each group's layers, and then these keys of its attention. */
const attention = (config, ...keys) =>
  shapeOf(config).groups.map((group) => [group.layers, ...keys.map((key) => group.attention?.[key])]);

test("Qwen's delta layers alternate with gated attention, by a list or an interval", () => {
  const linear = { linear_num_value_heads: 12, linear_num_key_heads: 4, linear_conv_kernel_dim: 4 };
  const qwen = { model_type: "qwen3_5_text", ...linear, linear_key_head_dim: 32, linear_value_head_dim: 16 };
  assert.deepEqual(shapeOf(qwen).groups[0].attention, {
    kind: "linear",
    heads: 12,
    key_heads: 4,
    head_dim: 32,
    v_head_dim: 16,
    conv: 4,
  });
  assert.deepEqual(attention(qwen, "kind", "output_gate"), [
    [6, "linear", undefined],
    [2, "full", true],
  ]);
  const layer_types = repeated(4, "linear_attention", "full_attention");
  assert.deepEqual(attention({ ...qwen, layer_types }, "kind"), [
    [4, "linear"],
    [4, "full"],
  ]);
});

test("Kimi numbers its delta layers from 1, and GLM from 0", () => {
  const linear_attn_config = { num_heads: 8, head_dim: 32, short_conv_kernel_size: 4, kda_layers: [1, 2, 3] };
  const config = { ...experts, ...latent, linear_attn_config };
  assert.deepEqual(attention({ ...config, model_type: "kimi_linear" }, "kind", "gate_rank"), [
    [3, "linear", 32],
    [5, "latent", undefined],
  ]);
  assert.deepEqual(attention({ ...config, model_type: "glm5_next_text" }, "kind"), [
    [5, "latent"],
    [3, "linear"],
  ]);
});

test("a sparse layer that shares an indexer has none of its own", () => {
  const glm = { model_type: "glm_moe_dsa", ...experts, ...latent, ...indexer };
  const indexer_types = repeated(2, "full", "shared", "shared", "shared");
  assert.deepEqual(attention({ ...glm, indexer_types }, "kind", "window", "index_heads", "head_dim", "rope_dim"), [
    [2, "sparse", 512, 4, 128, 32],
    [6, "sparse", 512, undefined, 128, 32],
  ]);
  refused({ ...base, ...glm, index_topk_freq: 4 }, /Sparse attention in this form \("index_topk_freq"\)/);
});

test("compressed layers follow their ratios, and may share an earlier layer's entries", () => {
  const sizes = { head_dim: 64, num_key_value_heads: 1, q_lora_rank: 128, o_lora_rank: 128, o_groups: 2 };
  const v4 = { model_type: "deepseek_v4", ...experts, ...indexer, ...sizes, sliding_window: 16, hc_mult: 4 };
  const compress_ratios = [0, 0, ...repeated(3, 4, 128), 0];
  assert.deepEqual(attention({ ...v4, compress_ratios }, "ratio", "top_k"), [
    [2, undefined, undefined],
    [3, 4, 512],
    [3, 128, undefined],
  ]);
  assert.equal(shapeOf({ ...v4, compress_ratios }).groups[0].other_parameters, 192 * 1024);
  const sharing = {
    ...v4,
    compress_ratios: repeated(8, 2),
    kv_source_layer_ids: [0, 4],
    index_source_layer_ids: [0, 4, 6],
  };
  assert.deepEqual(attention(sharing, "shares_cache", "index_heads"), [
    [2, undefined, 4],
    [5, true, undefined],
    [1, true, 4],
  ]);
  const tables = shapeOf({ ...sharing, engram_num_embeddings: [3e9, 2e9], engram_head_dim: 8 });
  assert.deepEqual([tables.prefill_layers, tables.table_parameters], [4, 4e10]);
  refused({ ...base, ...v4, compress_ratios: repeated(8, 16) }, /ratio of 16/);
});

test("each of Nemotron's layers is one block", () => {
  const mamba = { mamba_num_heads: 8, mamba_head_dim: 16, ssm_state_size: 32, n_groups: 2, conv_kernel: 4 };
  const nemotron = { model_type: "nemotron_h", ...experts, ...mamba, moe_latent_size: 256 };
  const { groups } = shapeOf({ ...nemotron, hybrid_override_pattern: "MEM*EM-E" });
  assert.deepEqual(
    groups.map(({ layers, attention, mlp }) => [layers, attention?.kind, mlp]),
    [
      [3, "state_space", undefined],
      [3, undefined, { experts: 16, top_k: 2, expert_ffn: 500, expert_latent: 256, gated: false }],
      [1, "full", undefined],
      [1, undefined, { ffn: 3000, gated: false }],
    ],
  );
  refused({ ...base, ...nemotron, hybrid_override_pattern: "MEM*EMXE" }, /Layers of the type "X"/);
  refused({ ...base, ...nemotron, hybrid_override_pattern: "ME" }, /2 entries in hybrid_override_pattern for 8 layers/);
});

test("Llama 4 has chunks in three layers of four, and experts in every other", () => {
  const { groups } = shapeOf({
    model_type: "llama4_text",
    num_local_experts: 8,
    num_experts_per_tok: 1,
    interleave_moe_layer_step: 2,
    intermediate_size_mlp: 6000,
  });
  assert.deepEqual(
    groups.map(({ layers, attention, mlp }) => [layers, attention.window, mlp.ffn, mlp.experts]),
    [
      [4, 8192, 6000, undefined],
      [2, 8192, 3000, 8],
      [2, undefined, 3000, 8],
    ],
  );
});

test("sliding and global layers may have heads of their own", () => {
  const heads = { num_key_value_heads: 4, head_dim: 64, sliding_window: 128 };
  const global = { global_head_dim: 256, num_global_key_value_heads: 1, attention_k_eq_v: true };
  const gemma = {
    model_type: "gemma4_text",
    ...heads,
    ...global,
    layer_types: repeated(4, "sliding_attention", "full_attention"),
  };
  assert.deepEqual(attention(gemma, "kv_heads", "v_head_dim", "keys_are_values"), [
    [4, 4, 64, undefined],
    [4, 1, 256, true],
  ]);
  const mimo = { model_type: "mimo_v2_flash", ...experts, ...heads, swa_num_key_value_heads: 8 };
  assert.deepEqual(attention({ ...mimo, hybrid_layer_pattern: repeated(2, 0, 1, 1, 1) }, "kind", "kv_heads"), [
    [2, "full", 4],
    [6, "sliding", 8],
  ]);
  refused({ ...base, ...gemma, num_kv_shared_layers: 2 }, /A cache shared between layers/);
  refused({ ...base, ...gemma, hidden_size_per_layer_input: 256 }, /Embeddings for each layer/);
});

test("the checkpoint's formats follow its scheme and what it leaves out", () => {
  const formats = (quantization_config, more = {}) =>
    shapeOf({ model_type: "deepseek_v3", ...experts, quantization_config, ...more }).weights;
  const fp8 = {
    quant_method: "fp8",
    weight_block_size: [128, 128],
    modules_to_not_convert: ["model.layers.0.self_attn", "gate"],
  };
  assert.deepEqual(formats(fp8), { attention: "fp8", mlp: "fp8", experts: "fp8" });
  assert.deepEqual(formats(fp8, { expert_dtype: "fp4" }), { attention: "fp8", mlp: "fp8", experts: "mxfp4" });
  const config_groups = { group_0: { weights: { num_bits: 4, type: "int" } } };
  assert.deepEqual(formats({ config_groups, ignore: ["re:.*self_attn.*", "re:.*shared_experts.*"] }), {
    experts: "int4",
  });
  const ignore = Array.from({ length: 8 }, (_, layer) => `model.layers.${layer}.self_attn*`);
  assert.deepEqual(formats({ quant_algo: "NVFP4", ignore }), { mlp: "nvfp4", experts: "nvfp4" });
  const novel = read("model", { ...base, model_type: "llama", quantization_config: { quant_method: "novel" } });
  assert.equal(novel.architecture.weights, undefined);
  assert.match(novel.notes.join(" "), /set the precision yourself/);
});

test("the context limit is the stated one, or what YaRN stretches it to", () => {
  const llama = { model_type: "llama", max_position_embeddings: 4096 };
  assert.equal(shapeOf(llama).context_limit, 4096);
  const rope_scaling = { type: "yarn", factor: 4, original_max_position_embeddings: 4096 };
  assert.equal(shapeOf({ ...llama, rope_scaling }).context_limit, 16_384);
});

test("an unknown key that may change the shape is refused by its name, and any other is noted", () => {
  const llama = { ...base, model_type: "llama" };
  const sizes = {
    hyena_order: 3,
    loops: [1, 2],
    novel: { a: 1 },
    mlp_ratio: 2.5,
    attention_type: "fast",
    rope_head_dim: 64,
  };
  for (const [key, value] of Object.entries({
    ...sizes,
    num_memory_tokens: 64,
    index_topk: 8,
    kv_source_layer_ids: [1],
  })) {
    assert.equal(refused({ ...llama, [key]: value }, new RegExp(`"${key}"`)).errors[0].path, key);
  }
  refused({ ...llama, layer_types: repeated(8, "hyena") }, /Layers of the type "hyena"/);
  refused(
    { ...base, ...experts, model_type: "deepseek_v3", mlp_layer_types: repeated(8, "peer") },
    /MLPs of the type "peer"/,
  );
  refused({ ...base, ...experts, model_type: "minimax_m2", attn_type_list: repeated(4, 0, 1) }, /Lightning attention/);
  const harmless = { rope_theta: 1e6, eos_token_id: [1, 2], attn_logit_softcapping: 50, hyena_order: 0, colour: "red" };
  assert.match(read("model", { ...llama, ...harmless }).notes.at(-1), /^Taken not to change the shape: "colour"\.$/);
});

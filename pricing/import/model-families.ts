/** How a family of Hugging Face models is built, and what the transformers library assumes for keys left out. */
export interface Family {
  /** Three matrices in each MLP instead of two. */
  gated: boolean;
  tied: boolean;
  defaults?: Record<string, number | boolean>;
  /** The whole default shape, which a multimodal config's `text_config` may rely on. */
  shape?: Record<string, number>;
  /** Which layers attend to a window or a chunk, where the config has no `layer_types`. A `listed` family needs it. */
  sliding?: "all" | "pattern" | "from_max_window_layers" | "marked" | "chunks" | "listed";
  /** Kimi numbers its layers of delta attention from 1, and GLM from 0. */
  linear?: "gated_delta" | "kimi" | "glm";
  compressed?: boolean;
  /** Attention has an output gate even if no key says so. */
  outputGate?: boolean;
  /** Each layer is a mixer or an MLP, never both. */
  singleBlocks?: boolean;
  experts?: "mixtral" | "qwen" | "deepseek" | "llama4" | "beside_dense";
  keyValueHeads?: "multi_query" | "falcon" | "mpt";
  /** The MLP is four times the hidden size unless stated. */
  fourfold?: boolean;
  encoder?: boolean;
}

const shape = (layers: number, hidden: number, heads: number, ffn: number, vocab: number) => ({
  num_hidden_layers: layers,
  hidden_size: hidden,
  num_attention_heads: heads,
  intermediate_size: ffn,
  vocab_size: vocab,
});

const llama: Family = { gated: true, tied: false };
const gemma: Family = { gated: true, tied: true };
const gpt: Family = { gated: false, tied: true, fourfold: true };
const bert: Family = { ...gpt, encoder: true };
const falcon: Family = { ...gpt, keyValueHeads: "falcon", defaults: { multi_query: true } };
const qwen2: Family = {
  ...llama,
  sliding: "from_max_window_layers",
  defaults: { num_key_value_heads: 32, max_window_layers: 28 },
};
const qwen3: Family = { ...qwen2, defaults: { ...qwen2.defaults, head_dim: 128 } };
const qwenMoe: Family = { ...llama, sliding: "from_max_window_layers", experts: "qwen" };
const deepseek: Family = { ...llama, experts: "deepseek" };
const qwenDelta: Family = {
  ...llama,
  linear: "gated_delta",
  outputGate: true,
  defaults: { full_attention_interval: 4 },
};
const qwenDeltaMoe: Family = { ...qwenDelta, experts: "qwen" };
const deepseekV4: Family = { ...deepseek, compressed: true };
const minimax: Family = { ...llama, experts: "mixtral" };
const gemmaDefaults = { head_dim: 256, num_key_value_heads: 4, sliding_window: 4096 };

export const FAMILIES = new Map<string, Family>(
  Object.entries<Family>({
    llama: { ...llama, shape: shape(32, 4096, 32, 11008, 32000) },
    llama4_text: {
      ...llama,
      sliding: "chunks",
      experts: "llama4",
      defaults: { head_dim: 128, num_key_value_heads: 8, attention_chunk_size: 8192 },
    },
    muse_glimmer_text: { ...llama, sliding: "listed", outputGate: true },
    mistral: {
      ...llama,
      sliding: "all",
      defaults: { num_key_value_heads: 8, sliding_window: 4096 },
      shape: shape(32, 4096, 32, 14336, 32000),
    },
    mixtral: {
      ...llama,
      sliding: "all",
      experts: "mixtral",
      defaults: { num_key_value_heads: 8, num_local_experts: 8, num_experts_per_tok: 2 },
    },
    gpt_oss: {
      ...llama,
      sliding: "pattern",
      experts: "mixtral",
      defaults: { head_dim: 64, num_key_value_heads: 8, sliding_window: 128, sliding_window_pattern: 2 },
    },
    ...{ qwen2, qwen2_vl: qwen2, qwen2_5_vl: qwen2, qwen2_vl_text: qwen2, qwen2_5_vl_text: qwen2 },
    ...{ qwen3, qwen3_vl_text: qwen3, qwen2_moe: qwenMoe, qwen3_moe: qwenMoe, qwen3_vl_moe_text: qwenMoe },
    ...{ deepseek, deepseek_v2: deepseek, deepseek_v3: deepseek, kimi_k2: deepseek, glm4_moe: deepseek },
    ...{ deepseek_v32: deepseek, glm4_moe_lite: deepseek, glm_moe_dsa: deepseek },
    ...{ deepseek_v4: deepseekV4, deepseek_v41_text: deepseekV4 },
    ...{ kimi_linear: { ...deepseek, linear: "kimi" }, glm5_next_text: { ...deepseek, linear: "glm" } },
    ...{ qwen3_5_text: qwenDelta, qwen3_5_moe_text: qwenDeltaMoe, qwen3_next: qwenDeltaMoe },
    qwen4_exp_text: qwenDeltaMoe,
    ...{ minimax_m2: minimax, minimax_m3_vl: minimax },
    mimo_v2_flash: { ...deepseek, sliding: "marked" },
    nemotron_h: { gated: false, tied: false, singleBlocks: true, experts: "deepseek" },
    gemma4_text: { ...gemma, sliding: "listed", experts: "beside_dense" },
    gemma: { ...gemma, defaults: { head_dim: 256, num_key_value_heads: 16, vocab_size: 256000 } },
    gemma2: {
      ...gemma,
      sliding: "pattern",
      defaults: { ...gemmaDefaults, vocab_size: 256000, sliding_window_pattern: 2 },
    },
    gemma3_text: {
      ...gemma,
      sliding: "pattern",
      defaults: { ...gemmaDefaults, vocab_size: 262208, sliding_window_pattern: 6 },
      shape: shape(26, 2304, 8, 9216, 262208),
    },
    ...{ olmo: llama, olmo2: llama, olmo3: llama, granite: llama, internlm2: llama, stablelm: llama },
    olmoe: { ...llama, experts: "mixtral" },
    phi3: { ...llama, sliding: "all" },
    ...{ cohere: gemma, smollm3: gemma },
    ...{ gpt2: gpt, opt: gpt, bloom: gpt, gpt_neox: { ...gpt, tied: false }, gptj: { ...gpt, tied: false } },
    phi: { ...gpt, tied: false },
    mpt: { ...gpt, keyValueHeads: "mpt" },
    gpt_bigcode: { ...gpt, keyValueHeads: "multi_query", defaults: { multi_query: true } },
    starcoder2: { ...gpt, sliding: "all", defaults: { num_key_value_heads: 2 } },
    ...{ falcon, refinedweb: { ...falcon, defaults: {} }, refinedwebmodel: { ...falcon, defaults: {} } },
    ...{ bert, roberta: bert, "xlm-roberta": bert, distilbert: bert },
  }),
);

/** The mechanisms of some well-known families that cannot be counted. */
export const UNCOUNTABLE: [RegExp, string][] = [
  [/jamba|bamba|zamba|hybrid|falcon_h1|plamo2/, "a hybrid of attention and state-space layers in a form of its own"],
  [/^minimax(?:_text_01|_m1)?$|bailing_moe_linear/, "a model with lightning attention"],
  [/^lfm2/, "a model with gated convolution layers"],
  [/^gemma3n/, "a model with embeddings for each layer and alternating updates"],
  [/^longcat/, "a model with zero-computation experts"],
  [/^(?:nemotron.nas|deci)/, "a model whose layers each have their own shape"],
  [/mamba|rwkv|xlstm|recurrent/, "a state-space or recurrent model"],
  [/^(?:u?m?t5|longt5|m?bart|whisper|marian|pegasus|m2m_100)/, "an encoder-decoder model"],
  [/^mllama/, "a model with cross-attention layers"],
  [/^(?:vit|clip|siglip|dinov|swin|convnext|resnet|wav2vec)/, "a vision or audio model"],
];

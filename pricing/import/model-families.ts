/** How a family of Hugging Face models is built, and what the transformers library assumes for keys left out. */
export interface Family {
  /** Three matrices in each MLP instead of two. */
  gated: boolean;
  tied: boolean;
  defaults?: Record<string, number | boolean>;
  /** The whole default shape, which a multimodal config's `text_config` may rely on. */
  shape?: Record<string, number>;
  /** Which layers slide their attention window, where the config has no `layer_types`. */
  sliding?: "all" | "pattern" | "from_max_window_layers";
  experts?: "mixtral" | "qwen" | "deepseek" | "llama4";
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
const gemmaDefaults = { head_dim: 256, num_key_value_heads: 4, sliding_window: 4096 };

export const FAMILIES = new Map<string, Family>(
  Object.entries<Family>({
    llama: { ...llama, shape: shape(32, 4096, 32, 11008, 32000) },
    llama4_text: { ...llama, experts: "llama4", defaults: { head_dim: 128, num_key_value_heads: 8 } },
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

/** Why some well-known kinds of model cannot be counted as a plain transformer. */
export const UNCOUNTABLE: [RegExp, string][] = [
  [
    /jamba|bamba|zamba|hybrid|nemotron_h|qwen3_next|falcon_h1|minimax|recurrent|lfm2/,
    "a hybrid of attention and recurrent layers",
  ],
  [/mamba|rwkv|xlstm/, "a state-space or recurrent model"],
  [/^(?:u?m?t5|longt5|m?bart|whisper|marian|pegasus|m2m_100)/, "an encoder-decoder model"],
  [/^mllama/, "a model with cross-attention layers"],
  [/^(?:vit|clip|siglip|dinov|swin|convnext|resnet|wav2vec)/, "a vision or audio model"],
];

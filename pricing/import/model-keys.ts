/** What to make of the keys that reading a config left over. One that may change the model's shape is never passed. */
import { listAt } from "./json.ts";
import type { Config } from "./model-config.ts";
import { quoted } from "./refusal.ts";

const anyOf = (...words: string[]) => new RegExp(words.join("|"));
const oneOf = (...names: string[]) => new RegExp(`^(?:${names.join("|")})$`);

/** Mechanisms that are known by name but not counted. */
const MECHANISMS: [RegExp, string][] = [
  [/kv_shared|share_kv|kv_reuse|cla_share|use_cla$/, "A cache shared between layers"],
  [/^hidden_size_per_layer_input$/, "Embeddings for each layer"],
  [/altup|laurel/, "Alternating updates"],
  [/zero_expert/, "Zero-computation experts"],
  [/cross_attention/, "Cross-attention"],
  [/^block_configs$|^per_layer_config$/, "Layers that each have their own shape"],
  [/mamba|ssm/, "State-space layers in this family"],
  [/^linear_|lightning/, "Linear attention in this family"],
  [/index|sparse_att/, "Sparse attention in this form"],
  [/ngram|engram/, "N-gram tables in this form"],
];

/** Keys that change no matrix and no cache. */
const HARMLESS = [
  // Positions, norms, biases, scales and activations.
  anyOf("rope", "rotary", "alibi", "position", "pos_emb", "pos_embds", "norm", "bias", "_eps", "scal(?:e|ing|ar)"),
  anyOf("softcap", "multiplier", "clip_", "swiglu", "_act$", "activation", "temperature", "softmax", "^time_step"),
  // Training, loading and generating.
  anyOf("drop", "init", "_loss", "_coef", "dtype", "_fp32$", "token(?:s|_ids?|_index|izer_.*)?$", "^summary_", "^_"),
  anyOf("^output_(?:att|hid|sco|rou|past)", "^return_", "^(?:max|min)_length$", "_penalty$", "^num_(?:beam|return)"),
  anyOf("unsloth", "_version$", "label", "^pooler_", "implementation$", "^use_(?:cache|flash|mamba_kernels|bfloat16)"),
  oneOf("architectures", "auto_map", "model_type", "pretraining_tp", "ep_size", "top_k", "top_p", "typical_p"),
  oneOf("task_specific_params", "gradient_checkpointing", "ignore_index", "num_logits_to_keep", "type_vocab_size"),
  oneOf("(?:max_)?seq(?:uence)?_length", "model_max_length", "initial_context_length", "n_ctx", "max_batch_size"),
  oneOf("inference_runner", "pad_key_length", "pre_allocate_kv_cache", "embedding_fraction", "interpolate_factor"),
  oneOf("reorder_and_upcast_attn", "parallel_attn", "use_parallel_residual", "mlp_type", "tie_weights_", "verbose"),
  oneOf("attn_config(?:\\..*)?", "ffn_config", "base_model_[tpe]p_plan", "full_attn_mod", "no_repeat_ngram_size"),
  // Other modalities, and draft heads beyond their number.
  anyOf("vision", "audio", "image", "video", "^mm_", "projector", "mtp", "^dspark_"),
  // How tokens are routed, which is not how many experts they reach.
  anyOf("router", "^topk_", "scoring_func", "seq_aux", "^n_group$", "^num_expert_group$", "^use_grouped_topk$"),
  oneOf("num_hash_layers", "moe_shared_expert_overlap"),
  // These repeat what was read, or belong to a part that the layers turn out not to have.
  oneOf("(?:moe_)?intermediate_size(?:_mlp)?", "(?:qk_)?head_dim", "num_(?:key_value|kv)_heads", "multi_query"),
  oneOf("(?:use_)?sliding_window(?:_size|_pattern)?", "max_window_layers", "full_attention_interval", "n_head_kv"),
  oneOf("attention_chunk_size", "linear_attn_config\\.(?:kda_layers|full_attn_layers|gate_lower_bound)", "expand"),
  oneOf("vocab_size_per_layer_input", "chunk_size", "output_gate_type", "use_double_wide_mlp", "mhc", "mla_use_nope"),
  // The small parts of mechanisms that are counted.
  oneOf("hc_sinkhorn_iters", "attn_res_block_size", "index_kpool_(?:always_select_tail|compress)"),
  oneOf("sparse_attention_config\\.sparse_(?:score_type|local_block)", "heads_per_ngram", "split_ngram_parts"),
  oneOf("engram_(?:layer_ids|max_ngram_size|(?:compressed_)?vocab_size|n_heads)", "ngram_size", "ple_conv_kernel_size"),
  oneOf("make_ngram_vocab_size_divisible_by"),
];

/** Harmless words do not excuse these, as in `num_memory_tokens` or `rope_head_dim`. */
const SIZE =
  /^(?!qk_rope_head_dim$|rotary_dim$)(?!.*(?:vision|audio|image|video|projector|mtp|dspark|pooler)).*(?:(?:rope|norm|bias|scale|router|token)\w*_(?:dim|rank|heads)|(?:memory|meta|register)_tokens)$/;

const OF_SHAPE = anyOf(
  "layer|attn|attention|head|expert|moe|mlp|ffn|dim|width|rank|ratio|size|window|pattern|conv|state|sparse|share",
  "gate|latent|embed|block|recur|loop|cache|kv_|compress",
);

const isUnset = (value: unknown) => !value || (typeof value === "object" && listAt(value).length === 0);

/** Throws for a key that may change the shape, and returns the other unknown ones. */
export function checkUnread(config: Config): string[] {
  const unknown: string[] = [];
  for (const [written, value] of config.unread()) {
    const key = written.trim().toLowerCase();
    if (isUnset(value) || (HARMLESS.some((pattern) => pattern.test(key)) && !SIZE.test(key))) continue;
    const mechanism = MECHANISMS.find(([pattern]) => pattern.test(key))?.[1];
    if (mechanism) throw config.uncountable(written, `${mechanism} (${quoted(written)})`);
    // A whole number, a list or a block may be a size whatever it is called.
    if (typeof value === "object" || Number.isInteger(value) || OF_SHAPE.test(key))
      throw config.uncountable(written, `${quoted(written)} is not known here and may change the shape, so the model`);
    unknown.push(written);
  }
  return unknown;
}

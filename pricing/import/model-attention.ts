/** Each layer's attention, from a Hugging Face config. */

import { textAt } from "./json.ts";
import type { Config } from "./model-config.ts";
import type { Attention } from "./model-types.ts";
import { quoted } from "./refusal.ts";

type ForLayer = (layer: number) => Attention;

function keyValueHeads(config: Config, heads: number): number {
  switch (config.family.keyValueHeads) {
    case "falcon":
      // Re-saved configs of the newer design still say multi_query, which it ignores.
      if (config.flag("new_decoder_architecture") ?? config.optional("n_head_kv")) {
        return config.optional("num_kv_heads", "n_head_kv") || heads;
      }
      return config.flag("multi_query") ? 1 : heads;
    case "multi_query":
      return config.flag("multi_query") ? 1 : heads;
    case "mpt":
      if (textAt(config.raw("attn_config"), "attn_type") === "multiquery_attention") return 1;
      return config.optional("attn_config.kv_n_heads") || heads;
    default:
      return config.optional("num_key_value_heads") || heads;
  }
}

const queryHeads = (config: Config) => config.required("num_attention_heads", "n_head", "n_heads");

/** Attention to every token, which the other kinds with a cache vary. */
function full(config: Config, hidden: number): Attention {
  const heads = queryHeads(config);
  const kv_heads = keyValueHeads(config, heads);
  if (heads % kv_heads !== 0)
    throw config.fault("num_key_value_heads", `${heads} heads cannot share ${kv_heads} key-value heads.`);
  const output_gate = config.flag("attn_output_gate", "attention_output_gate", "mla_use_output_gate");
  const common = { heads, kv_heads, output_gate: output_gate ?? config.family.outputGate };
  const kv_lora_rank = config.optional("kv_lora_rank");
  if (kv_lora_rank) {
    const rope_dim = config.optional("qk_rope_head_dim");
    if (rope_dim === undefined) throw config.fault("qk_rope_head_dim", "The config needs qk_rope_head_dim.");
    const [head_dim, v_head_dim] = [config.required("qk_nope_head_dim") + rope_dim, config.required("v_head_dim")];
    const q_lora_rank = config.optional("q_lora_rank");
    return { kind: "latent", ...common, head_dim, v_head_dim, q_lora_rank, kv_lora_rank, rope_dim };
  }
  const head_dim = config.optional("head_dim", "attention_head_dim") || hidden / heads;
  if (!Number.isInteger(head_dim))
    throw config.fault("head_dim", `${heads} heads do not divide ${hidden}: give head_dim.`);
  return { kind: "full", ...common, head_dim, v_head_dim: config.optional("v_head_dim") || head_dim };
}

/** Gemma 4 gives its global layers heads of their own. */
function global(config: Config, base: Attention): Attention {
  const width = config.optional("global_head_dim");
  const keys_are_values = config.flag("attention_k_eq_v");
  const heads = config.optional("num_global_key_value_heads");
  const kv_heads = (keys_are_values && heads) || base.kv_heads;
  return { ...base, ...(width && { head_dim: width, v_head_dim: width }), kv_heads, keys_are_values };
}

function sliding(config: Config, base: Attention): Attention {
  const window = config.optional("sliding_window");
  if (!window) return base;
  return {
    ...base,
    kind: "sliding",
    window,
    heads: config.optional("swa_num_attention_heads") || base.heads,
    kv_heads: config.optional("swa_num_key_value_heads") || base.kv_heads,
    head_dim: config.optional("swa_head_dim") || base.head_dim,
    v_head_dim: config.optional("swa_v_head_dim") || base.v_head_dim,
  };
}

/** Layers that attend to every token unless the config gives them an indexer. */
function indexed(config: Config, base: Attention, layers: number): ForLayer {
  const kind = "sparse";
  if (base.kv_lora_rank && config.optional("index_topk")) {
    const owners = config.byLayer("indexer_types", config.words("indexer_types"), layers);
    const odd = owners?.find((type) => type !== "full" && type !== "shared");
    if (odd) throw config.uncountable("indexer_types", `Indexers of the type ${quoted(odd)}`);
    // Where the list is there, it says what these do.
    if (owners) for (const key of ["index_topk_freq", "index_topk_pattern", "index_skip_topk_offset"]) config.raw(key);
    const reader: Attention = { ...base, kind, window: config.required("index_topk") };
    const [index_heads, index_dim] = [config.required("index_n_heads"), config.required("index_head_dim")];
    const owner = { ...reader, index_heads, index_dim, index_pool: config.optional("index_kpool") };
    return (layer) => (owners?.[layer] === "shared" ? reader : owner);
  }
  if (config.optional("indexer_budget")) {
    if ((config.optional("indexer_kv_heads") ?? 1) !== 1)
      throw config.uncountable("indexer_kv_heads", "An indexer with several key heads");
    const [index_heads, index_dim] = [config.required("indexer_n_heads"), config.required("indexer_head_dim")];
    const index_pool = config.optional("indexer_compress_ratio");
    return () => ({ ...base, kind, window: config.required("indexer_budget"), index_heads, index_dim, index_pool });
  }
  if (config.raw("sparse_attention_config") == null) return () => base;
  const key = (name: string) => `sparse_attention_config.${name}`;
  const byLayer = (name: string) => config.byLayer(key(name), config.numbers(key(name)), layers);
  const [sparse, withoutValues] = [byLayer("sparse_attention_freq"), byLayer("sparse_disable_index_value")];
  const picking: Attention = {
    ...base,
    kind,
    window: config.required(key("sparse_topk_blocks")) * config.required(key("sparse_block_size")),
    index_heads: config.required(key("sparse_num_index_heads")),
    index_dim: config.required(key("sparse_index_dim")),
  };
  return (layer) => {
    if (config.flag(key("use_sparse_attention")) === false || sparse?.[layer] === 0) return base;
    if (withoutValues?.[layer]) return picking;
    throw config.uncountable(key("sparse_disable_index_value"), "An indexer with values of its own");
  };
}

function gatedDeltaNet(config: Config): Attention {
  return {
    kind: "linear",
    heads: config.required("linear_num_value_heads"),
    key_heads: config.required("linear_num_key_heads"),
    head_dim: config.required("linear_key_head_dim"),
    v_head_dim: config.required("linear_value_head_dim"),
    conv: config.required("linear_conv_kernel_dim"),
  };
}

function kimiDelta(config: Config): Attention {
  const head_dim = config.required("linear_attn_config.head_dim");
  return {
    kind: "linear",
    heads: config.required("linear_attn_config.num_heads"),
    head_dim,
    conv: config.required("linear_attn_config.short_conv_kernel_size"),
    decay_rank: head_dim,
    gate_rank: config.flag("linear_attn_config.use_full_rank_gate") ? 0 : head_dim,
  };
}

export function mamba2(config: Config): Attention {
  return {
    kind: "state_space",
    heads: config.required("mamba_num_heads"),
    head_dim: config.required("mamba_head_dim"),
    state: config.required("ssm_state_size"),
    state_groups: config.required("n_groups"),
    conv: config.required("conv_kernel"),
  };
}

/** DeepSeek V4 picks among its entries at a ratio of 4. V4.1 picks at every ratio, and shares entries and picks. */
function compressed(config: Config, layers: number): ForLayer {
  const ratios = config.byLayer("compress_ratios", config.numbers("compress_ratios"), layers, true);
  if (!ratios) throw config.fault("compress_ratios", "The config needs compress_ratios.");
  if (config.required("num_key_value_heads") !== 1)
    throw config.uncountable("num_key_value_heads", "Compressed attention with several key-value heads");
  const base: Attention = {
    kind: "compressed",
    heads: queryHeads(config),
    head_dim: config.required("head_dim"),
    q_lora_rank: config.required("q_lora_rank"),
    o_lora_rank: config.required("o_lora_rank"),
    o_groups: config.required("o_groups"),
    window: config.required("sliding_window"),
  };
  const top_k = config.required("index_topk");
  const indexer = { index_heads: config.required("index_n_heads"), index_dim: config.required("index_head_dim") };
  const [storing, indexing] = [config.numbers("kv_source_layer_ids"), config.numbers("index_source_layer_ids")];
  const narrowing = config.optional("candidate_source_layer_id") ?? layers;
  return (layer) => {
    const ratio = ratios[layer];
    if (ratio === 0) return base;
    if (!storing) {
      if (ratio === 4 || ratio === 128) return { ...base, ratio, ...(ratio === 4 && { top_k, ...indexer }) };
      throw config.uncountable("compress_ratios", `Compressed attention at a ratio of ${ratio}`);
    }
    const reader = { ...base, ratio, top_k, shares_cache: !storing.includes(layer) };
    if (!(indexing ?? storing).includes(layer)) return reader;
    if (layer <= narrowing) return { ...reader, ...indexer };
    const index_candidates = config.required("candidate_topk_blocks") * config.required("candidate_block_size");
    return { ...reader, ...indexer, index_candidates };
  };
}

/** What `layer_types` would say of a config that has none. */
function typeByRule(config: Config, layers: number): (layer: number) => string {
  const allBut = (period: number, type: string) => (layer: number) => ((layer + 1) % period ? type : "full_attention");
  const { sliding, linear } = config.family;
  if (linear === "gated_delta") return allBut(config.required("full_attention_interval"), "linear_attention");
  if (linear) {
    const listed = config.numbers("linear_attn_config.kda_layers");
    if (!listed) throw config.fault("linear_attn_config", "The config needs kda_layers or layer_types.");
    return (layer) => (listed.includes(layer + (linear === "kimi" ? 1 : 0)) ? "linear_attention" : "full_attention");
  }
  if (sliding === "all") return () => "sliding_attention";
  if (sliding === "pattern") return allBut(config.required("sliding_window_pattern"), "sliding_attention");
  if (sliding === "from_max_window_layers" && config.flag("use_sliding_window")) {
    const first = config.optional("max_window_layers") ?? 0;
    return (layer) => (layer < first ? "full_attention" : "sliding_attention");
  }
  if (!sliding || sliding === "from_max_window_layers") return () => "full_attention";
  if (sliding === "listed") throw config.fault("layer_types", "The config needs layer_types.");
  const [key, type] =
    sliding === "chunks" ? ["no_rope_layers", "chunked_attention"] : ["hybrid_layer_pattern", "sliding_attention"];
  const local = config.byLayer(key, config.numbers(key), layers);
  if (local) return (layer) => (local[layer] ? type : "full_attention");
  if (sliding === "chunks") return allBut(config.optional("no_rope_layer_interval") || 4, type);
  throw config.fault(key, `The config needs ${key}.`);
}

export function attentionByLayer(config: Config, hidden: number, layers: number): ForLayer {
  if (config.family.compressed) return compressed(config, layers);
  if (config.numbers("attn_type_list")?.some((type) => type !== 1))
    throw config.uncountable("attn_type_list", "Lightning attention");
  const base = full(config, hidden);
  const far = indexed(config, global(config, base), layers);
  const { linear } = config.family;
  const kinds = new Map<string, ForLayer>([
    ["full_attention", far],
    ["sliding_attention", () => sliding(config, base)],
    [
      "chunked_attention",
      () => {
        const window = config.optional("attention_chunk_size");
        return window ? { ...base, kind: "chunked", window } : base;
      },
    ],
  ]);
  if (base.kv_lora_rank && config.raw("index_topk")) kinds.set("deepseek_sparse_attention", far);
  if (linear) kinds.set("linear_attention", () => (linear === "gated_delta" ? gatedDeltaNet : kimiDelta)(config));

  const listed = config.words("layer_types");
  const odd = listed?.find((type) => !kinds.has(type));
  if (odd) throw config.uncountable("layer_types", `Layers of the type ${quoted(odd)}`);
  const types = config.byLayer("layer_types", listed, layers);
  const typeOf = types ? (layer: number) => types[layer] : typeByRule(config, layers);
  return (layer) => (kinds.get(typeOf(layer)) as ForLayer)(layer);
}

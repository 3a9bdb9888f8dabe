import { at, isObject, listAt, textAt } from "./json.ts";
import { FAMILIES, type Family, UNCOUNTABLE } from "./model-families.ts";
import { quoted, Refusal } from "./refusal.ts";
import type { ImportedModel } from "./types.ts";

const INSTEAD = "Enter its shape or parameter count yourself, or price a measured run.";
const EXPERT_KEYS = ["num_local_experts", "num_experts", "n_routed_experts"];

type Architecture = Record<string, number | boolean | undefined>;

/** A config's keys, falling back on its family's defaults and recording where it did. */
class Config {
  readonly defaulted = new Set<string>();
  private readonly defaults: Record<string, number | boolean>;

  constructor(
    readonly json: unknown,
    readonly family: Family,
    private readonly prefix: string,
  ) {
    this.defaults = { ...(prefix ? family.shape : {}), ...family.defaults };
  }

  /** The first of several names for one thing. A null means "none", and takes no default. */
  private find(keys: string[]): { key: string; value: unknown } {
    const given = keys.map((key) => ({ key, value: at(this.json, ...key.split(".")) }));
    const found = given.find(({ value }) => value != null) ?? given.find(({ value }) => value === null);
    if (found) return found;
    const [key] = keys;
    if (key in this.defaults) this.defaulted.add(`${key} = ${this.defaults[key]}`);
    return { key, value: this.defaults[key] };
  }

  fault(key: string, message: string): Refusal {
    return new Refusal(message, this.prefix + key);
  }

  optional(...keys: string[]): number | undefined {
    const { key, value } = this.find(keys);
    if (value == null) return undefined;
    const count = typeof value === "string" && /^\s*\d+(?:\.0)?\s*$/.test(value) ? Number(value) : value;
    if (typeof count === "number" && Number.isInteger(count) && count >= 0 && count < 2 ** 31) return count;
    throw this.fault(key, `${key} must be one whole number, not ${quoted(JSON.stringify(value).replace(/"/g, ""))}.`);
  }

  required(...keys: string[]): number {
    const count = this.optional(...keys);
    if (!count) throw this.fault(keys[0], `The config needs ${keys[0]}, above zero.`);
    return count;
  }

  flag(key: string): boolean | undefined {
    const { value } = this.find([key]);
    if (value == null) return undefined;
    const word = String(typeof value === "object" ? "" : value).toLowerCase();
    if (!/^(?:true|false|0|1)$/.test(word)) throw this.fault(key, `${key} must be true or false.`);
    return word === "true" || word === "1";
  }
}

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
      if (textAt(config.json, "attn_config", "attn_type") === "multiquery_attention") return 1;
      return config.optional("attn_config.kv_n_heads") || heads;
    default:
      return config.optional("num_key_value_heads") || heads;
  }
}

function attention(config: Config, hidden: number): Architecture {
  const heads = config.required("num_attention_heads", "n_head", "n_heads");
  const kv_heads = keyValueHeads(config, heads);
  if (heads % kv_heads !== 0)
    throw config.fault("num_key_value_heads", `${heads} heads cannot share ${kv_heads} key-value heads.`);
  const kv_lora_rank = config.optional("kv_lora_rank");
  if (kv_lora_rank) {
    const v_head_dim = config.required("v_head_dim");
    if (config.required("qk_nope_head_dim") !== v_head_dim) {
      throw config.fault(
        "v_head_dim",
        `Latent attention whose keys and values differ in width cannot be counted. ${INSTEAD}`,
      );
    }
    const head_dim = v_head_dim + config.required("qk_rope_head_dim");
    return { heads, kv_heads, head_dim, v_head_dim, q_lora_rank: config.optional("q_lora_rank"), kv_lora_rank };
  }
  const head_dim = config.optional("head_dim") || hidden / heads;
  if (!Number.isInteger(head_dim))
    throw config.fault("head_dim", `${heads} heads do not divide ${hidden}: give head_dim.`);
  return { heads, kv_heads, head_dim, v_head_dim: head_dim };
}

function slidingWindow(config: Config, layers: number): Architecture {
  const types = listAt(config.json, "layer_types").map((type) => (typeof type === "string" ? type.toLowerCase() : "?"));
  const odd = types.find((type) => !/^(?:full|sliding|chunked)_attention$/.test(type));
  if (odd) throw config.fault("layer_types", `Layers of the type ${quoted(odd)} cannot be counted. ${INSTEAD}`);
  if (types.length > 0 && types.length !== layers) {
    throw config.fault("layer_types", `There are ${types.length} layer types for ${layers} layers.`);
  }
  const { sliding } = config.family;
  let sliding_layers = sliding === "all" ? layers : 0;
  if (types.length > 0) sliding_layers = types.filter((type) => type === "sliding_attention").length;
  else if (sliding === "pattern")
    sliding_layers = layers - Math.floor(layers / config.required("sliding_window_pattern"));
  else if (sliding === "from_max_window_layers" && config.flag("use_sliding_window")) {
    sliding_layers = Math.max(0, layers - (config.optional("max_window_layers") ?? 0));
  }
  const sliding_window = sliding_layers > 0 ? config.optional("sliding_window") : undefined;
  return sliding_window ? { sliding_window, sliding_layers } : {};
}

function denseWidth(config: Config, hidden: number): number {
  if (!config.family.fourfold) return config.required("intermediate_size");
  const stated = config.optional("intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size", "hidden_dim");
  return stated || hidden * (config.optional("expansion_ratio") || 4);
}

function feedForward(config: Config, hidden: number, layers: number): Architecture {
  const style = config.family.experts;
  if (!style) {
    const key = EXPERT_KEYS.find((name) => (config.optional(name) ?? 0) > 1);
    if (key) throw config.fault(key, `This family has no experts, so these cannot be counted. ${INSTEAD}`);
    return { ffn: denseWidth(config, hidden) };
  }
  const experts = config.required(...EXPERT_KEYS);
  const top_k = config.required("num_experts_per_tok", "experts_per_token");
  if (top_k > experts) throw config.fault("num_experts_per_tok", `A token cannot use ${top_k} of ${experts} experts.`);
  const ffn = config.required(style === "qwen" || style === "deepseek" ? "moe_intermediate_size" : "intermediate_size");
  const shared_experts =
    style === "llama4"
      ? 1
      : (config.optional("n_shared_experts") ?? (config.optional("shared_expert_intermediate_size") ?? 0) / ffn);
  if (!Number.isInteger(shared_experts)) {
    throw config.fault(
      "shared_expert_intermediate_size",
      `The shared expert is not a whole number of experts wide. ${INSTEAD}`,
    );
  }
  const step = config.optional("decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_freq") || 1;
  const first = config.optional("first_k_dense_replace") ?? 0;
  const denseOnly = new Set(
    listAt(config.json, "mlp_only_layers").map((layer) => (typeof layer === "object" ? -1 : Number(layer))),
  );
  const isDense = (layer: number) =>
    layer < first || denseOnly.has(layer) || (layer + (style === "deepseek" ? 0 : 1)) % step !== 0;
  const dense_layers = Array.from({ length: layers }, (_, layer) => layer).filter(isDense).length;
  const dense_ffn = dense_layers && config.required(style === "llama4" ? "intermediate_size_mlp" : "intermediate_size");
  return { ffn, experts, top_k, shared_experts, dense_layers, dense_ffn };
}

function familyOf(json: unknown, prefix: string): Family {
  const type = textAt(json, "model_type").toLowerCase();
  const path = `${prefix}model_type`;
  if (type === "") throw new Refusal(`The config has no model_type, so its design is unknown. ${INSTEAD}`, path);
  const family = FAMILIES.get(type);
  const isTwoPart = at(json, "is_encoder_decoder") === true || at(json, "add_cross_attention") === true;
  if (family && !isTwoPart) return family;
  const kind = isTwoPart ? "an encoder-decoder model" : UNCOUNTABLE.find(([pattern]) => pattern.test(type))?.[1];
  const cause = kind
    ? `is ${kind}, which cannot be counted as a plain transformer`
    : "is not a family whose design is known here";
  throw new Refusal(`${quoted(type)} ${cause}. ${INSTEAD}`, path);
}

function remarks(config: Config, whole: unknown): string[] {
  const said: [unknown, string][] = [
    [config.defaulted.size, `Taken from the family's defaults: ${[...config.defaulted].join(", ")}.`],
    [whole !== config.json || at(whole, "vision_config"), "Only the text model is counted."],
    [at(config.json, "num_nextn_predict_layers"), "The multi-token-prediction module is not counted."],
    [
      at(config.json, "attention_chunk_size"),
      "Chunked attention is counted as full attention, which overstates long contexts.",
    ],
    [at(whole, "quantization_config"), "The weights are quantised: set the precision yourself."],
  ];
  return said.filter(([applies]) => applies).map(([, remark]) => remark);
}

export function isModelConfig(json: unknown): boolean {
  return ["model_type", "architectures", "text_config", "num_hidden_layers", "n_layer"].some(
    (key) => at(json, key) !== undefined,
  );
}

export function readModel(whole: unknown, fileName = ""): Omit<ImportedModel, "format"> {
  const nested = ["text_config", "llm_config", "language_config"].find((key) => isObject(at(whole, key)));
  const [json, prefix] = nested ? [at(whole, nested), `${nested}.`] : [whole, ""];
  const config = new Config(json, familyOf(json, prefix), prefix);
  const { family } = config;
  const layers = config.required("num_hidden_layers", "n_layer", "n_layers");
  if (layers > 10_000) throw config.fault("num_hidden_layers", "No model has over 10,000 layers.");
  const hidden = config.required("hidden_size", "n_embd", "n_embed", "d_model", "dim");
  if ((config.optional("word_embed_proj_dim") ?? hidden) !== hidden) {
    throw config.fault("word_embed_proj_dim", `Embeddings narrower than the model cannot be counted. ${INSTEAD}`);
  }
  const tied = config.flag("tie_word_embeddings") ?? new Config(whole, family, "").flag("tie_word_embeddings");
  if (tied === undefined) config.defaulted.add(`tie_word_embeddings = ${family.tied}`);
  const all: Architecture = {
    ...{ layers, hidden, ...attention(config, hidden), ...feedForward(config, hidden, layers) },
    gated_mlp: family.gated,
    vocab: config.required("vocab_size"),
    tied_embeddings: tied ?? family.tied,
    ...slidingWindow(config, layers),
    causal: !family.encoder || config.flag("is_decoder") === true,
  };
  const present = Object.entries(all).filter(
    (entry): entry is [string, number | boolean] => entry[1] !== undefined && entry[1] !== 0,
  );
  const stem = fileName.replace(/^.*[\\/]|\.json$/gis, "").replace(/^(?:config|-)$/i, "");
  const name = textAt(whole, "_name_or_path") || stem || textAt(whole, "model_type");
  return {
    kind: "model",
    name: name.slice(0, 120),
    architecture: Object.fromEntries(present),
    notes: remarks(config, whole),
  };
}

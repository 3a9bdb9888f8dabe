/** A Hugging Face config's layers, as groups of those that are alike. */

import { attentionByLayer, mamba2 } from "./model-attention.ts";
import type { Config } from "./model-config.ts";
import type { LayerGroup, Mlp } from "./model-types.ts";
import { quoted } from "./refusal.ts";

type Layer = Omit<LayerGroup, "layers">;

const EXPERT_KEYS = ["num_local_experts", "num_experts", "n_routed_experts"];
const MOST_LAYERS = 10_000;
const BLOCK_LETTERS: Record<string, string> = { M: "mamba", E: "moe", "*": "attention", "-": "mlp" };

function dense(config: Config, hidden: number): Mlp {
  const { gated, fourfold, experts } = config.family;
  if (fourfold) {
    const stated = config.optional("intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size", "hidden_dim");
    return { ffn: stated || hidden * (config.optional("expansion_ratio") || 4), gated };
  }
  if (experts === "llama4") return { ffn: config.required("intermediate_size_mlp"), gated };
  return { ffn: config.optional("dense_intermediate_size") || config.required("intermediate_size"), gated };
}

function sharedWidth(config: Config, expertWidth: number): number {
  if (config.family.experts === "llama4") return expertWidth;
  if (config.family.experts === "beside_dense") return config.required("intermediate_size");
  const count = config.optional("n_shared_experts", "num_shared_experts");
  const width = ["moe_shared_expert_intermediate_size", "shared_expert_intermediate_size", "shared_intermediate_size"];
  return config.optional(...width) ?? (count ?? 0) * expertWidth;
}

function routed(config: Config): Mlp {
  const { experts: style, gated } = config.family;
  const experts = config.required(...EXPERT_KEYS);
  const top_k = config.required("num_experts_per_tok", "experts_per_token", "num_experts_per_token", "top_k_experts");
  if (top_k > experts) throw config.fault("num_experts_per_tok", `A token cannot use ${top_k} of ${experts} experts.`);
  const expert_ffn =
    style === "mixtral" || style === "llama4"
      ? config.required("intermediate_size")
      : config.required("moe_intermediate_size", "expert_intermediate_size");
  const expert_latent = config.optional("moe_latent_size", "routed_expert_hidden_size");
  return { ffn: sharedWidth(config, expert_ffn), experts, top_k, expert_ffn, expert_latent, gated };
}

function hasExperts(config: Config, layers: number): (layer: number) => boolean {
  const style = config.family.experts;
  if (!style) {
    const key = EXPERT_KEYS.find((name) => (config.optional(name) ?? 0) > 1);
    if (key) throw config.uncountable(key, "This family has no experts, so these");
    return () => false;
  }
  if (style === "beside_dense") return () => config.flag("enable_moe_block") === true;
  const types = config.byLayer("mlp_layer_types", config.words("mlp_layer_types"), layers);
  const odd = types?.find((type) => type !== "dense" && type !== "sparse");
  if (odd) throw config.uncountable("mlp_layer_types", `MLPs of the type ${quoted(odd)}`);
  const marks = Array.isArray(config.raw("moe_layer_freq"))
    ? config.byLayer("moe_layer_freq", config.numbers("moe_layer_freq"), layers)
    : undefined;
  const step =
    config.optional("decoder_sparse_step", "interleave_moe_layer_step", ...(marks ? [] : ["moe_layer_freq"])) || 1;
  const first = config.optional("first_k_dense_replace") ?? 0;
  const [listed, denseOnly] = [config.numbers("moe_layers"), config.numbers("mlp_only_layers")];
  if (types) return (layer) => types[layer] === "sparse";
  if (marks) return (layer) => marks[layer] > 0;
  if (listed) return (layer) => listed.includes(layer);
  return (layer) =>
    layer >= first && !denseOnly?.includes(layer) && (layer + (style === "deepseek" ? 0 : 1)) % step === 0;
}

/** The matrices that mix several residual streams, before attention and before the MLP. */
function hyperConnections(config: Config, hidden: number): number {
  const streams = config.optional("hc_mult", "hc_count") ?? 0;
  if (streams < 2) return 0;
  const rank = config.optional("hc_lowrank");
  return 2 * streams * hidden * (rank ? 2 * rank + streams : streams * (2 + streams));
}

function layerCount(config: Config, count: number): number {
  if (count > MOST_LAYERS) throw config.fault("num_hidden_layers", "No model has over 10,000 layers.");
  return count;
}

function usualLayers(config: Config, hidden: number): Layer[] {
  const length = layerCount(config, config.required("num_hidden_layers", "n_layer", "n_layers"));
  const [attention, isRouted] = [attentionByLayer(config, hidden, length), hasExperts(config, length)];
  const other_parameters = hyperConnections(config, hidden);
  return Array.from({ length }, (_, layer) => ({
    attention: attention(layer),
    mlp: isRouted(layer) ? routed(config) : dense(config, hidden),
    other_parameters,
  }));
}

/** Nemotron's layers are each one block: Mamba, attention, experts or an MLP. */
function singleBlocks(config: Config, hidden: number): Layer[] {
  const pattern = config.raw("hybrid_override_pattern");
  const listed = config.words("layers_block_type");
  const key = listed ? "layers_block_type" : "hybrid_override_pattern";
  const blocks = listed ?? [...(typeof pattern === "string" ? pattern : "")].map((mark) => BLOCK_LETTERS[mark] ?? mark);
  if (!config.byLayer(key, blocks, layerCount(config, config.optional("num_hidden_layers") ?? blocks.length)))
    throw config.fault(key, `The config needs ${key}.`);
  const attention = attentionByLayer(config, hidden, blocks.length);
  return blocks.map((block, layer) => {
    if (block === "mamba") return { attention: mamba2(config) };
    if (block === "attention") return { attention: attention(layer) };
    if (block === "moe" || block === "mlp") return { mlp: block === "moe" ? routed(config) : dense(config, hidden) };
    throw config.uncountable(key, `Layers of the type ${quoted(block)}`);
  });
}

/** A zero, or a flag at its default, says nothing. */
const stated = (key: string, value: unknown) => (key === "gated" ? (value ? undefined : value) : value || undefined);

export function layerGroups(config: Config, hidden: number): LayerGroup[] {
  const counts = new Map<string, number>();
  for (const layer of (config.family.singleBlocks ? singleBlocks : usualLayers)(config, hidden)) {
    const text = JSON.stringify(layer, stated);
    counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return [...counts].map(([text, layers]) => ({ layers, ...JSON.parse(text) }));
}

/** The sizes that a form can show, if they say all that the groups do. */
export function flatSizes(groups: LayerGroup[]): Record<string, number | boolean | undefined> | undefined {
  const shapes = { heads: new Set<string>(), dense: new Set<string>(), routed: new Set<string>() };
  const sizes = { sliding_layers: 0, sliding_window: 0, dense_layers: 0 };
  for (const { layers, attention, mlp, other_parameters } of groups) {
    if (!attention || !mlp || other_parameters) return undefined;
    const { kind, window = 0, rope_dim = 0, output_gate, keys_are_values, ...heads } = attention;
    const rotary = heads.kv_lora_rank ? Number(heads.head_dim) - Number(heads.v_head_dim) : 0;
    if (!/^(?:full|latent|sliding)$/.test(kind) || output_gate || keys_are_values || rope_dim !== rotary)
      return undefined;
    shapes.heads.add(JSON.stringify(heads));
    shapes[mlp.experts ? "routed" : "dense"].add(JSON.stringify(mlp));
    if (window) Object.assign(sizes, { sliding_window: window, sliding_layers: sizes.sliding_layers + layers });
    if (!mlp.experts) sizes.dense_layers += layers;
  }
  if (Object.values(shapes).some(({ size }) => size > 1)) return undefined;
  const [heads, plain, mixture] = Object.values(shapes).map(([text]) => text && JSON.parse(text));
  const gated_mlp = (mixture ?? plain).gated ?? true;
  if (!mixture) return { ...heads, ...sizes, ffn: plain.ffn, dense_layers: 0, gated_mlp };
  const { ffn = 0, experts, top_k, expert_ffn, expert_latent } = mixture;
  if (expert_latent || ffn % expert_ffn !== 0) return undefined;
  const shared_experts = ffn / expert_ffn;
  return { ...heads, ...sizes, ffn: expert_ffn, experts, top_k, shared_experts, dense_ffn: plain?.ffn, gated_mlp };
}

// A scenario's groups of layers and weight formats, as docs/models.md describes them.

type Sizes<Key extends string> = Partial<Record<Key, number>>;

export type Attention = {
  kind: "full" | "sliding" | "chunked" | "sparse" | "latent" | "compressed" | "linear" | "state_space";
  output_gate?: boolean;
  keys_are_values?: boolean;
  shares_cache?: boolean;
} & Sizes<"heads" | "kv_heads" | "key_heads" | "head_dim" | "v_head_dim" | "rope_dim" | "window" | "ratio" | "top_k"> &
  Sizes<"q_lora_rank" | "kv_lora_rank" | "o_lora_rank" | "o_groups" | "decay_rank" | "gate_rank"> &
  Sizes<"index_heads" | "index_dim" | "index_pool" | "index_candidates" | "state" | "state_groups" | "conv">;

export type Mlp = { gated?: boolean } & Sizes<"ffn" | "experts" | "top_k" | "expert_ffn" | "expert_latent">;

export interface LayerGroup {
  layers: number;
  attention?: Attention;
  mlp?: Mlp;
  other_parameters?: number;
}

export type WeightFormat = "fp8" | "mxfp8" | "int8" | "int4" | "mxfp4" | "nvfp4";
export type Weights = Partial<Record<"attention" | "mlp" | "experts" | "tables", WeightFormat>>;

export type Architecture = Record<string, number | boolean> & { groups?: LayerGroup[]; weights?: Weights };

#pragma once

#include <compare>

namespace flopcost {

/// A transformer's shape. Zero means that the model lacks the feature.
struct Architecture {
  int layers = 0;
  int hidden = 0;
  int heads = 0;
  int kv_heads = 0;
  /// With latent attention this includes the rotary part, which is `head_dim - v_head_dim` wide.
  int head_dim = 0;
  int v_head_dim = 0;
  /// In a mixture of experts, the width of one expert.
  int ffn = 0;
  int vocab = 0;
  int experts = 0;
  int top_k = 0;
  int shared_experts = 0;
  int dense_layers = 0;
  int dense_ffn = 0;
  int q_lora_rank = 0;
  int kv_lora_rank = 0;
  int sliding_window = 0;
  int sliding_layers = 0;
  bool gated_mlp = true;
  bool tied_embeddings = false;
  bool causal = true;

  auto operator<=>(const Architecture&) const = default;
};

}  // namespace flopcost

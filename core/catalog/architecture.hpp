#pragma once

#include <array>
#include <compare>
#include <utility>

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

inline constexpr std::array kArchitectureSizes{
    std::pair{"layers", &Architecture::layers},
    std::pair{"hidden", &Architecture::hidden},
    std::pair{"heads", &Architecture::heads},
    std::pair{"kv_heads", &Architecture::kv_heads},
    std::pair{"head_dim", &Architecture::head_dim},
    std::pair{"v_head_dim", &Architecture::v_head_dim},
    std::pair{"ffn", &Architecture::ffn},
    std::pair{"vocab", &Architecture::vocab},
    std::pair{"experts", &Architecture::experts},
    std::pair{"top_k", &Architecture::top_k},
    std::pair{"shared_experts", &Architecture::shared_experts},
    std::pair{"dense_layers", &Architecture::dense_layers},
    std::pair{"dense_ffn", &Architecture::dense_ffn},
    std::pair{"q_lora_rank", &Architecture::q_lora_rank},
    std::pair{"kv_lora_rank", &Architecture::kv_lora_rank},
    std::pair{"sliding_window", &Architecture::sliding_window},
    std::pair{"sliding_layers", &Architecture::sliding_layers},
};

inline constexpr std::array kArchitectureFlags{
    std::pair{"gated_mlp", &Architecture::gated_mlp},
    std::pair{"tied_embeddings", &Architecture::tied_embeddings},
    std::pair{"causal", &Architecture::causal},
};

}  // namespace flopcost

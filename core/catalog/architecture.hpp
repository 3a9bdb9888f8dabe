#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <utility>

#include "catalog/layers.hpp"

namespace flopcost {

/// A model's shape. Zero means that the model lacks the feature.
///
/// The flat sizes describe a plain transformer whole. Any other model has `groups`, and the flat sizes then sum them
/// up: the heads are those of its commonest attention with a cache, and the MLP that of its commonest expert layer.
/// They serve to split a model over chips; what a model holds and computes comes from performance/model/model.hpp.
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

  LayerGroups groups;
  WeightFormats weights;
  /// The most tokens that it was made for. Zero if that is not known.
  int context_limit = 0;
  /// Heads that draft the next tokens. They are not among `layers`, nor in the count of parameters.
  int mtp_layers = 0;
  /// The layers that a prompt passes through, where the later ones only decode.
  int prefill_layers = 0;
  /// N-gram tables, which are looked up and never multiplied.
  std::int64_t table_parameters = 0;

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

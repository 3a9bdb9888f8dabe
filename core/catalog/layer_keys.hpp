#pragma once

#include <array>
#include <string_view>

#include "catalog/layers.hpp"

// The names of a layer's sizes in a scenario and in the catalogue. Reading, writing and the schema all follow these.

namespace flopcost {

template <class Part>
struct LayerKey {
  const char* name;
  /// One of the two is set.
  int Part::*size = nullptr;
  bool Part::*flag = nullptr;
  bool required = false;
};

template <class Part>
constexpr LayerKey<Part> needs(const char* name, int Part::*size) {
  return {.name = name, .size = size, .required = true};
}
template <class Part>
constexpr LayerKey<Part> may_have(const char* name, int Part::*size) {
  return {.name = name, .size = size};
}
template <class Part>
constexpr LayerKey<Part> may_have(const char* name, bool Part::*flag) {
  return {.name = name, .flag = flag};
}

template <class Part>
inline constexpr std::array<LayerKey<Part>, 0> kLayerKeys{};

template <>
inline constexpr std::array kLayerKeys<Softmax>{
    needs("heads", &Softmax::heads),
    may_have("kv_heads", &Softmax::kv_heads),
    needs("head_dim", &Softmax::head_dim),
    may_have("v_head_dim", &Softmax::v_head_dim),
    may_have("q_lora_rank", &Softmax::q_lora_rank),
    may_have("kv_lora_rank", &Softmax::kv_lora_rank),
    may_have("rope_dim", &Softmax::rope_dim),
    may_have("window", &Softmax::window),
    may_have("index_heads", &Softmax::index_heads),
    may_have("index_dim", &Softmax::index_dim),
    may_have("index_pool", &Softmax::index_pool),
    may_have("output_gate", &Softmax::output_gate),
    may_have("keys_are_values", &Softmax::keys_are_values),
};

template <>
inline constexpr std::array kLayerKeys<Compressed>{
    needs("heads", &Compressed::heads),
    needs("head_dim", &Compressed::head_dim),
    needs("q_lora_rank", &Compressed::q_lora_rank),
    needs("o_lora_rank", &Compressed::o_lora_rank),
    needs("o_groups", &Compressed::o_groups),
    needs("window", &Compressed::window),
    may_have("ratio", &Compressed::ratio),
    may_have("top_k", &Compressed::top_k),
    may_have("index_heads", &Compressed::index_heads),
    may_have("index_dim", &Compressed::index_dim),
    may_have("index_candidates", &Compressed::index_candidates),
    may_have("shares_cache", &Compressed::shares_cache),
};

template <>
inline constexpr std::array kLayerKeys<Linear>{
    needs("heads", &Linear::heads),
    may_have("key_heads", &Linear::key_heads),
    needs("head_dim", &Linear::head_dim),
    may_have("v_head_dim", &Linear::v_head_dim),
    may_have("conv", &Linear::conv),
    may_have("decay_rank", &Linear::decay_rank),
    may_have("gate_rank", &Linear::gate_rank),
};

template <>
inline constexpr std::array kLayerKeys<StateSpace>{
    needs("heads", &StateSpace::heads),  needs("head_dim", &StateSpace::head_dim),
    needs("state", &StateSpace::state),  needs("state_groups", &StateSpace::state_groups),
    may_have("conv", &StateSpace::conv),
};

template <>
inline constexpr std::array kLayerKeys<Mlp>{
    may_have("ffn", &Mlp::ffn),
    may_have("experts", &Mlp::experts),
    may_have("top_k", &Mlp::top_k),
    may_have("expert_ffn", &Mlp::expert_ffn),
    may_have("expert_latent", &Mlp::expert_latent),
    may_have("gated", &Mlp::gated),
};

/// The first four are in the order of `Reach`.
inline constexpr std::array<std::string_view, 8> kAttentionKinds{"full",   "sliding",    "chunked", "sparse",
                                                                 "latent", "compressed", "linear",  "state_space"};

/// One of `kAttentionKinds`, with no sizes yet.
Attention attention_of_kind(std::string_view kind);
/// Empty for a layer without attention.
std::string_view kind_of(const Attention& attention);

}  // namespace flopcost

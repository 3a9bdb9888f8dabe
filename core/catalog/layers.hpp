#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// What one layer can be made of. docs/models.md explains each size, and zero means that the layer lacks the feature.

namespace flopcost {

/// Which of the earlier tokens a query reads.
enum class Reach : std::uint8_t { full, sliding, chunked, sparse };

/// Softmax attention over one cache entry for each token. With `kv_lora_rank` the entry is a latent that heads share.
struct Softmax {
  Reach reach = Reach::full;
  int heads = 0;
  int kv_heads = 0;
  int head_dim = 0;
  int v_head_dim = 0;
  int q_lora_rank = 0;
  int kv_lora_rank = 0;
  /// The rotary part of `head_dim`, which is cached beside the latent.
  int rope_dim = 0;
  /// The most tokens read: a window, a chunk, or those that an indexer picks.
  int window = 0;
  /// A sparse layer without an indexer reuses the choice of an earlier one.
  int index_heads = 0;
  int index_dim = 0;
  int index_pool = 0;
  bool output_gate = false;
  bool keys_are_values = false;

  auto operator<=>(const Softmax&) const = default;
};

/// A short window of tokens, and one entry for every `ratio` tokens before it. One vector is both key and value.
struct Compressed {
  int heads = 0;
  int head_dim = 0;
  int q_lora_rank = 0;
  int o_lora_rank = 0;
  int o_groups = 0;
  int window = 0;
  int ratio = 0;
  /// The most entries read. Zero reads them all.
  int top_k = 0;
  int index_heads = 0;
  int index_dim = 0;
  /// The most entries that the indexer scores, where an earlier layer has narrowed them down.
  int index_candidates = 0;
  /// The entries and index keys are an earlier layer's.
  bool shares_cache = false;

  auto operator<=>(const Compressed&) const = default;
};

/// The gated delta rule. Kimi's form of it has a decay for each channel, through `decay_rank`.
struct Linear {
  int heads = 0;
  int key_heads = 0;
  int head_dim = 0;
  int v_head_dim = 0;
  int conv = 0;
  int decay_rank = 0;
  int gate_rank = 0;

  auto operator<=>(const Linear&) const = default;
};

/// Mamba-2.
struct StateSpace {
  int heads = 0;
  int head_dim = 0;
  int state = 0;
  int state_groups = 0;
  int conv = 0;

  auto operator<=>(const StateSpace&) const = default;
};

using Attention = std::variant<std::monostate, Softmax, Compressed, Linear, StateSpace>;

struct Mlp {
  /// The width that every token passes through: a dense MLP, or all the shared experts together.
  int ffn = 0;
  int experts = 0;
  int top_k = 0;
  int expert_ffn = 0;
  /// The width that experts work at, where that is not the hidden width.
  int expert_latent = 0;
  bool gated = true;

  auto operator<=>(const Mlp&) const = default;
};

/// Layers that are alike, wherever they lie in the stack.
struct LayerGroup {
  int layers = 0;
  Attention attention;
  Mlp mlp;
  /// Further weights in each layer that every token passes through, such as those that mix residual streams.
  int other_parameters = 0;

  auto operator<=>(const LayerGroup&) const = default;
};

/// A list that never changes, so that a model is cheap to copy and to compare as the key of a cache.
class LayerGroups {
 public:
  LayerGroups() = default;
  explicit LayerGroups(std::vector<LayerGroup> groups)
      : list_(std::make_shared<const std::vector<LayerGroup>>(std::move(groups))) {}

  [[nodiscard]] std::span<const LayerGroup> all() const { return list_ ? *list_ : std::span<const LayerGroup>(); }
  [[nodiscard]] bool empty() const { return all().empty(); }
  std::strong_ordering operator<=>(const LayerGroups& other) const;
  bool operator==(const LayerGroups& other) const { return std::is_eq(*this <=> other); }

 private:
  std::shared_ptr<const std::vector<LayerGroup>> list_;
};

enum class WeightFormat : std::uint8_t { bf16, fp8, mxfp8, int8, int4, mxfp4, nvfp4 };
inline constexpr std::array<std::string_view, 7> kWeightFormatNames{"bf16", "fp8",   "mxfp8", "int8",
                                                                    "int4", "mxfp4", "nvfp4"};

/// Bits for each weight, with its share of the scales.
constexpr double weight_bits(WeightFormat format) {
  constexpr std::array<double, kWeightFormatNames.size()> kBits{16, 8, 8.25, 8, 4.5, 4.25, 4.5};
  return kBits.at(static_cast<std::size_t>(format));
}

/// How the checkpoint stores each kind of tensor.
struct WeightFormats {
  WeightFormat attention = WeightFormat::bf16;
  WeightFormat dense_mlp = WeightFormat::bf16;
  WeightFormat routed_experts = WeightFormat::bf16;
  WeightFormat embedding = WeightFormat::bf16;
  WeightFormat tables = WeightFormat::bf16;

  auto operator<=>(const WeightFormats&) const = default;
};

inline constexpr std::array kWeightParts{
    std::pair{"attention", &WeightFormats::attention},    std::pair{"mlp", &WeightFormats::dense_mlp},
    std::pair{"experts", &WeightFormats::routed_experts}, std::pair{"embeddings", &WeightFormats::embedding},
    std::pair{"tables", &WeightFormats::tables},
};

}  // namespace flopcost

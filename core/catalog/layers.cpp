#include "catalog/layers.hpp"

#include <algorithm>

#include "catalog/layer_keys.hpp"

namespace flopcost {

std::strong_ordering LayerGroups::operator<=>(const LayerGroups& other) const {
  if (list_ == other.list_) return std::strong_ordering::equal;
  const std::span<const LayerGroup> mine = all();
  const std::span<const LayerGroup> theirs = other.all();
  return std::lexicographical_compare_three_way(mine.begin(), mine.end(), theirs.begin(), theirs.end());
}

Attention attention_of_kind(std::string_view kind) {
  if (kind == "compressed") return Compressed{};
  if (kind == "linear") return Linear{};
  if (kind == "state_space") return StateSpace{};
  if (kind == "latent") return Softmax{};
  const auto index = std::find(kAttentionKinds.begin(), kAttentionKinds.end(), kind) - kAttentionKinds.begin();
  return Softmax{.reach = static_cast<Reach>(index)};
}

std::string_view kind_of(const Attention& attention) {
  if (const auto* layer = std::get_if<Softmax>(&attention)) {
    const bool latent = layer->reach == Reach::full && layer->kv_lora_rank > 0;
    return latent ? "latent" : kAttentionKinds.at(static_cast<std::size_t>(layer->reach));
  }
  if (std::holds_alternative<Compressed>(attention)) return "compressed";
  if (std::holds_alternative<Linear>(attention)) return "linear";
  return std::holds_alternative<StateSpace>(attention) ? "state_space" : "";
}

}  // namespace flopcost

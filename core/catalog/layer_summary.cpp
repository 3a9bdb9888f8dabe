#include "catalog/layer_summary.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/limits.hpp"

namespace flopcost {
namespace {

/// Attention with a cache outranks a recurrence, and one that grows outranks a window.
int attention_rank(const Attention& attention) {
  if (const auto* layer = std::get_if<Softmax>(&attention))
    return layer->reach == Reach::full || layer->reach == Reach::sparse ? 3 : 2;
  if (std::holds_alternative<Compressed>(attention)) return 3;
  return std::holds_alternative<std::monostate>(attention) ? 0 : 1;
}

int mlp_rank(const Mlp& mlp) { return mlp.experts > 0 ? 2 : mlp.ffn > 0 ? 1 : 0; }

/// Of the groups with the highest rank, the one with the most layers.
template <class Rank>
const LayerGroup& commonest(std::span<const LayerGroup> groups, const Rank& rank) {
  return *std::max_element(groups.begin(), groups.end(), [&](const LayerGroup& a, const LayerGroup& b) {
    return std::pair(rank(a), a.layers) < std::pair(rank(b), b.layers);
  });
}

template <class Layer>
void take_heads(const Layer& layer, Architecture& summary) {
  if constexpr (requires { layer.heads; }) {
    summary.heads = summary.kv_heads = layer.heads;
    summary.head_dim = summary.v_head_dim = layer.head_dim;
  }
  if constexpr (requires { layer.q_lora_rank; }) summary.q_lora_rank = layer.q_lora_rank;
  if constexpr (std::is_same_v<Layer, Compressed>) summary.kv_heads = 1;
  if constexpr (std::is_same_v<Layer, Softmax>) {
    summary.kv_heads = layer.kv_heads;
    summary.v_head_dim = layer.v_head_dim;
    summary.kv_lora_rank = layer.kv_lora_rank;
  }
}

Architecture summary_of(std::span<const LayerGroup> groups) {
  Architecture summary;
  const LayerGroup& attending = commonest(groups, [](const LayerGroup& g) { return attention_rank(g.attention); });
  std::visit([&](const auto& layer) { take_heads(layer, summary); }, attending.attention);
  const Mlp& mlp = commonest(groups, [](const LayerGroup& g) { return mlp_rank(g.mlp); }).mlp;
  summary.gated_mlp = mlp.gated;
  summary.ffn = mlp.experts > 0 ? mlp.expert_ffn : mlp.ffn;
  summary.experts = mlp.experts;
  summary.top_k = mlp.top_k;
  if (mlp.experts > 0) summary.shared_experts = mlp.ffn / std::max(1, mlp.expert_ffn);
  for (const LayerGroup& group : groups) {
    summary.layers += group.layers;
    if (mlp.experts > 0 && group.mlp.experts == 0) {
      summary.dense_layers += group.layers;
      summary.dense_ffn = std::max(summary.dense_ffn, group.mlp.ffn);
    }
    if (attention_rank(group.attention) == 2) {
      summary.sliding_layers += group.layers;
      summary.sliding_window = std::max(summary.sliding_window, std::get<Softmax>(group.attention).window);
    }
  }
  return summary;
}

}  // namespace

std::vector<Fault> sum_up_groups(Architecture& model) {
  std::vector<Fault> faults;
  if (model.hidden == 0) faults.push_back({"hidden", "An architecture needs its hidden width."});
  if (model.vocab == 0) faults.push_back({"vocab", "An architecture needs its vocabulary size."});
  Architecture summary = summary_of(model.groups.all());
  if (summary.heads == 0) faults.push_back({"groups", "At least one group needs attention of some kind."});
  if (summary.layers > kMostModelSize)
    faults.push_back({"groups", join({"There may be at most ", format_number(kMostModelSize), " layers."})});
  summary.hidden = model.hidden;
  summary.vocab = model.vocab;
  for (const auto& [key, size] : kArchitectureSizes) {
    if (model.*size != 0 && model.*size != summary.*size)
      faults.push_back({key, join({"The groups of layers make this ", format_number(summary.*size),
                                   ". Change the groups, or leave this out."})});
    model.*size = summary.*size;
  }
  if (!model.gated_mlp && summary.gated_mlp) faults.push_back({"gated_mlp", "Say this of each group's MLP instead."});
  model.gated_mlp = summary.gated_mlp;
  return faults;
}

}  // namespace flopcost

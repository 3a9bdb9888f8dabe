#include "catalog/limits.hpp"

#include <algorithm>

#include "catalog/layer_summary.hpp"

namespace flopcost {
namespace {

void complete_flat_sizes(Architecture& model) {
  if (model.kv_heads == 0) model.kv_heads = model.heads;
  if (model.head_dim == 0 && model.heads > 0) model.head_dim = std::max(1, model.hidden / model.heads);
  if (model.v_head_dim == 0) model.v_head_dim = model.head_dim;
  if (model.dense_layers > 0 && model.dense_ffn == 0) model.dense_ffn = model.ffn;
  if (model.sliding_window > 0 && model.sliding_layers == 0) model.sliding_layers = model.layers;
}

std::vector<Fault> flat_faults(const Architecture& model) {
  std::vector<Fault> faults;
  const auto require = [&](bool holds, const char* key, const char* message) {
    if (!holds) faults.push_back({key, message});
  };
  require(model.layers > 0, "layers", "An architecture needs its number of layers.");
  require(model.hidden > 0, "hidden", "An architecture needs its hidden width.");
  require(model.heads > 0, "heads", "An architecture needs its number of attention heads.");
  require(model.ffn > 0, "ffn", "An architecture needs its feed-forward width.");
  require(model.vocab > 0 || !model.causal, "vocab", "An architecture needs its vocabulary size.");
  if (!faults.empty()) return faults;
  require(model.kv_heads <= model.heads, "kv_heads", "There cannot be more key-value heads than heads.");
  require(model.experts == 0 || model.top_k > 0, "top_k",
          "A mixture of experts needs the experts used for each token.");
  require(model.top_k <= model.experts, "top_k", "A token cannot use more experts than there are.");
  require(model.dense_layers <= model.layers, "dense_layers", "There cannot be more dense layers than layers.");
  require(model.sliding_layers <= model.layers, "sliding_layers", "There cannot be more sliding layers than layers.");
  require(model.sliding_layers == 0 || model.sliding_window > 0, "sliding_window", "Sliding layers need a window.");
  require(model.kv_lora_rank == 0 || model.v_head_dim <= model.head_dim, "v_head_dim",
          "With latent attention the value head cannot be wider than the query head.");
  return faults;
}

}  // namespace

std::vector<Fault> complete_architecture(Architecture& model) {
  if (model.groups.empty()) complete_flat_sizes(model);
  std::vector<Fault> faults = model.groups.empty() ? flat_faults(model) : sum_up_groups(model);
  if (faults.empty() && model.prefill_layers > model.layers)
    faults.push_back({"prefill_layers", "A prompt cannot pass through more layers than there are."});
  return faults;
}

}  // namespace flopcost

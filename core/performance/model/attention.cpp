#include "performance/model/attention.hpp"

#include <algorithm>
#include <cmath>

namespace flopcost {
namespace {

constexpr double kCacheValueBytes = 2;
constexpr double kStateValueBytes = 4;

Cache index_keys(double heads, double width, double ratio) {
  const double flops = 2 * heads * width;
  return {.entry_bytes = kCacheValueBytes * width, .prompt_flops = flops, .decode_flops = flops, .ratio = ratio};
}

/// An indexer's queries come from the query latent where there is one, and are then weighed by head.
double index_query_parameters(double heads, double width, double q_lora_rank, double hidden) {
  return q_lora_rank > 0 ? q_lora_rank * heads * width + hidden * heads : hidden * heads * width;
}

AttentionCosts costs_of(std::monostate /*none*/, double /*hidden*/) { return {}; }

AttentionCosts costs_of(const Softmax& layer, double hidden) {
  const double heads = layer.heads;
  const double query_width = heads * layer.head_dim;
  const double head_pair = 1.0 * layer.head_dim + layer.v_head_dim;
  AttentionCosts costs;
  costs.parameters = layer.q_lora_rank > 0 ? layer.q_lora_rank * (hidden + query_width) : hidden * query_width;
  costs.parameters += (layer.output_gate ? 2 : 1) * heads * layer.v_head_dim * hidden;
  Cache cache{.prompt_flops = 2 * heads * head_pair, .decode_flops = 2 * heads * head_pair};
  if (layer.kv_lora_rank > 0) {
    const double latent = 1.0 * layer.kv_lora_rank + layer.rope_dim;
    costs.parameters += hidden * latent + layer.kv_lora_rank * heads * (head_pair - layer.rope_dim);
    cache.entry_bytes = kCacheValueBytes * latent;
    cache.decode_flops = 2 * heads * (latent + layer.kv_lora_rank);
    // Each token picks its own entries, so a prompt cannot expand them once for all its tokens.
    if (layer.reach == Reach::sparse) cache.prompt_flops = cache.decode_flops;
  } else {
    costs.parameters += hidden * layer.kv_heads * (layer.keys_are_values ? layer.head_dim : head_pair);
    cache.entry_bytes = kCacheValueBytes * layer.kv_heads * head_pair;
    cache.heads = layer.kv_heads;
  }
  if (layer.reach != Reach::full) cache.most_read = layer.window;
  if (layer.reach != Reach::sparse) cache.most_held = cache.most_read;
  cache.chunked = layer.reach == Reach::chunked;
  costs.add(cache);
  if (layer.index_heads > 0) {
    costs.parameters += hidden * layer.index_dim +
                        index_query_parameters(layer.index_heads, layer.index_dim, layer.q_lora_rank, hidden);
    costs.add(index_keys(layer.index_heads, layer.index_dim, std::max(1, layer.index_pool)));
  }
  return costs;
}

AttentionCosts costs_of(const Compressed& layer, double hidden) {
  const double width = 1.0 * layer.heads * layer.head_dim;
  AttentionCosts costs;
  costs.parameters = layer.q_lora_rank * (hidden + width) + hidden * layer.head_dim +
                     layer.o_lora_rank * (width + layer.o_groups * hidden);
  Cache cache{.entry_bytes = kCacheValueBytes * layer.head_dim, .prompt_flops = 4 * width, .decode_flops = 4 * width};
  Cache window = cache;
  window.most_held = window.most_read = layer.window;
  costs.add(window);
  if (layer.ratio == 0) return costs;

  // A compressor has a matrix for values and one for their weights. Where entries are picked, they overlap by half.
  const double compressor = layer.shares_cache ? 0 : (layer.top_k > 0 ? 4 : 2) * hidden;
  costs.parameters += compressor * layer.head_dim;
  cache.ratio = layer.ratio;
  if (layer.shares_cache) cache.most_held = 0;
  if (layer.top_k > 0) cache.most_read = layer.top_k;
  costs.add(cache);
  if (layer.index_heads == 0) return costs;

  costs.parameters += compressor * layer.index_dim +
                      index_query_parameters(layer.index_heads, layer.index_dim, layer.q_lora_rank, hidden);
  Cache keys = index_keys(layer.index_heads, layer.index_dim, layer.ratio);
  keys.most_held = cache.most_held;
  if (layer.index_candidates > 0) keys.most_read = layer.index_candidates;
  costs.add(keys);
  return costs;
}

/// `channels` pass through a short convolution, whose last inputs a sequence keeps beside its state.
AttentionCosts recurrence(double state_values, double flops_per_value, double channels, int conv, int heads) {
  return {.parameters = channels * conv,
          .state_bytes = kStateValueBytes * state_values + kCacheValueBytes * channels * std::max(0, conv - 1),
          .state_flops = flops_per_value * state_values,
          .state_heads = heads};
}

AttentionCosts costs_of(const Linear& layer, double hidden) {
  const double values = 1.0 * layer.heads * layer.v_head_dim;
  const double keys = 1.0 * layer.key_heads * layer.head_dim;
  const double channels = 2 * keys + values;
  const double gate = layer.gate_rank > 0 ? layer.gate_rank * (hidden + values) : hidden * values;
  const double decay = layer.decay_rank > 0 ? layer.decay_rank * (hidden + keys) : hidden * layer.heads;
  AttentionCosts costs = recurrence(values * layer.head_dim, 7, channels, layer.conv, layer.heads);
  costs.parameters += hidden * (channels + layer.heads + values) + gate + decay;
  return costs;
}

AttentionCosts costs_of(const StateSpace& layer, double hidden) {
  const double inner = 1.0 * layer.heads * layer.head_dim;
  const double channels = inner + 2.0 * layer.state * layer.state_groups;
  AttentionCosts costs = recurrence(inner * layer.state, 5, channels, layer.conv, layer.heads);
  costs.parameters += hidden * (2 * inner + channels + layer.heads);
  return costs;
}

}  // namespace

double Cache::held(double context) const { return std::min(context / ratio, most_held); }

double Cache::seen(double context) const { return std::min(context / ratio, most_read); }

double Cache::read(double context) const { return chunked && context > most_read ? most_read / 2 : seen(context); }

double Cache::pairs(double tokens) const {
  if (chunked) {
    const double rest = std::fmod(tokens, most_read);
    return ((tokens - rest) * most_read + rest * rest) / 2;
  }
  const double reach = seen(tokens);
  return reach * (tokens - reach * ratio / 2);
}

AttentionCosts attention_costs(const Attention& attention, double hidden) {
  return std::visit([&](const auto& layer) { return costs_of(layer, hidden); }, attention);
}

double share_of_heads(int heads, int chips) { return heads > 1 ? std::ceil(1.0 * heads / chips) / heads : 1; }

}  // namespace flopcost

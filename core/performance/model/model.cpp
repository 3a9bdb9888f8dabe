#include "performance/model/model.hpp"

#include <algorithm>
#include <cmath>

#include "performance/model/attention.hpp"

namespace flopcost {
namespace {

/// How many layers attend to a window or a chunk only.
int window_layers(const Architecture& model) {
  return model.sliding_window > 0 ? std::min(model.sliding_layers, model.layers) : 0;
}

Softmax flat_attention(const Architecture& model) {
  const int v_head_dim = model.v_head_dim > 0 ? model.v_head_dim : model.head_dim;
  return {.heads = model.heads,
          .kv_heads = model.kv_heads > 0 ? model.kv_heads : model.heads,
          .head_dim = model.head_dim,
          .v_head_dim = v_head_dim,
          .q_lora_rank = model.q_lora_rank,
          .kv_lora_rank = model.kv_lora_rank,
          .rope_dim = std::max(0, model.head_dim - v_head_dim)};
}

/// Calls `visit(layers, costs)` for each kind of attention that the model has.
template <class Visit>
void each_attention(const Architecture& model, const Visit& visit) {
  for (const LayerGroup& group : model.groups.all())
    visit(group.layers, attention_costs(group.attention, model.hidden));
  if (!model.groups.empty()) return;
  Softmax attention = flat_attention(model);
  const int windowed = window_layers(model);
  visit(model.layers - windowed, attention_costs(attention, model.hidden));
  attention.reach = Reach::sliding;
  attention.window = model.sliding_window;
  if (windowed > 0) visit(windowed, attention_costs(attention, model.hidden));
}

/// The sum of `of(cache)` over every cache of every layer.
template <class Of>
double over_caches(const Architecture& model, const Of& of) {
  double sum = 0;
  each_attention(model, [&](int layers, const AttentionCosts& costs) {
    for (const Cache& cache : costs.caches()) sum += layers * of(cache);
  });
  return sum;
}

double state_bytes(const Architecture& model, int tensor) {
  double sum = 0;
  each_attention(model, [&](int layers, const AttentionCosts& costs) {
    sum += layers * costs.state_bytes * share_of_heads(costs.state_heads, tensor);
  });
  return sum;
}

double state_flops(const Architecture& model) {
  double sum = 0;
  each_attention(model, [&](int layers, const AttentionCosts& costs) { sum += layers * costs.state_flops; });
  return sum;
}

void add_mlp(const Mlp& mlp, double layers, double hidden, ParameterParts& parts) {
  const double matrices = mlp.gated ? 3 : 2;
  const double expert = matrices * (mlp.expert_latent > 0 ? mlp.expert_latent : hidden) * mlp.expert_ffn;
  parts.dense_mlp += layers * hidden * (matrices * mlp.ffn + mlp.experts + 2.0 * mlp.expert_latent);
  parts.routed_experts += layers * mlp.experts * expert;
  parts.active_experts += layers * std::min(mlp.top_k, mlp.experts) * expert;
}

void add_flat_mlps(const Architecture& model, ParameterParts& parts) {
  const int routed = expert_layers(model);
  const int dense_ffn = model.experts > 0 && model.dense_ffn > 0 ? model.dense_ffn : model.ffn;
  add_mlp({.ffn = dense_ffn, .gated = model.gated_mlp}, model.layers - routed, model.hidden, parts);
  add_mlp({.experts = model.experts, .top_k = model.top_k, .expert_ffn = model.ffn, .gated = model.gated_mlp}, routed,
          model.hidden, parts);
  add_mlp({.ffn = model.ffn, .gated = model.gated_mlp}, 1.0 * routed * model.shared_experts, model.hidden, parts);
}

double embedding_tables(const Architecture& model) { return model.tied_embeddings ? 1 : 2; }

double held_in_all(const Architecture& model, const ParameterParts& parts) {
  return parts.attention + parts.dense_mlp + parts.routed_experts + embedding_tables(model) * parts.embedding +
         parts.tables;
}

int nearest_multiple(double value, int step) {
  return step * static_cast<int>(std::max(1.0, std::round(value / step)));
}

/// Each part in bytes, as the checkpoint stores it.
ParameterParts native_bytes(const Architecture& model) {
  const ParameterParts parts = parameter_parts(model);
  const auto bytes = [](WeightFormat format) { return weight_bits(format) / 8; };
  const WeightFormats& formats = model.weights;
  return {.attention = parts.attention * bytes(formats.attention),
          .dense_mlp = parts.dense_mlp * bytes(formats.dense_mlp),
          .routed_experts = parts.routed_experts * bytes(formats.routed_experts),
          .active_experts = parts.active_experts * bytes(formats.routed_experts),
          .embedding = parts.embedding * bytes(formats.embedding),
          .tables = parts.tables * bytes(formats.tables)};
}

}  // namespace

int expert_layers(const Architecture& model) {
  return model.experts > 0 ? std::max(0, model.layers - model.dense_layers) : 0;
}

int sublayers(const Architecture& model) {
  int count = model.groups.empty() ? 2 * model.layers : 0;
  for (const LayerGroup& group : model.groups.all()) {
    if (!std::holds_alternative<std::monostate>(group.attention)) count += group.layers;
    if (group.mlp.ffn > 0 || group.mlp.experts > 0) count += group.layers;
  }
  return count;
}

int routed_width(const Architecture& model) {
  for (const LayerGroup& group : model.groups.all()) {
    if (group.mlp.expert_latent > 0) return group.mlp.expert_latent;
  }
  return model.hidden;
}

double prefill_share(const Architecture& model) {
  return model.prefill_layers > 0 ? 1.0 * model.prefill_layers / model.layers : 1;
}

ParameterParts parameter_parts(const Architecture& model) {
  ParameterParts parts{.embedding = static_cast<double>(model.vocab) * model.hidden,
                       .tables = static_cast<double>(model.table_parameters)};
  each_attention(model, [&](int layers, const AttentionCosts& costs) { parts.attention += layers * costs.parameters; });
  if (model.groups.empty()) add_flat_mlps(model, parts);
  for (const LayerGroup& group : model.groups.all()) {
    add_mlp(group.mlp, group.layers, model.hidden, parts);
    parts.dense_mlp += 1.0 * group.layers * group.other_parameters;
  }
  return parts;
}

double native_weight_bytes(const Architecture& model) { return held_in_all(model, native_bytes(model)); }

double parameters(const Architecture& model) { return held_in_all(model, parameter_parts(model)); }

double active_parameters(const Architecture& model) {
  const ParameterParts parts = parameter_parts(model);
  return parts.attention + parts.dense_mlp + parts.active_experts + embedding_tables(model) * parts.embedding;
}

double kv_bytes_per_token(const Architecture& model) { return sequence_bytes(model, 1).cache; }

SequenceBytes sequence_bytes(const Architecture& model, double context, int tensor) {
  const auto held = [&](const Cache& cache) {
    return cache.entry_bytes * cache.held(context) * share_of_heads(cache.heads, tensor);
  };
  return {.cache = over_caches(model, held), .state = state_bytes(model, tensor)};
}

SequenceBytes decode_bytes(const Architecture& model, double context, int tensor) {
  const auto read = [&](const Cache& cache) {
    return cache.entry_bytes * cache.read(context) * share_of_heads(cache.heads, tensor);
  };
  return {.cache = over_caches(model, read), .state = 2 * state_bytes(model, tensor)};
}

double decode_attention_flops(const Architecture& model, double context) {
  return state_flops(model) +
         over_caches(model, [&](const Cache& cache) { return cache.decode_flops * cache.read(context); });
}

double prompt_attention_flops(const Architecture& model, double from, double to) {
  const auto scores = [&](const Cache& cache) {
    return cache.prompt_flops * (model.causal ? cache.pairs(to) - cache.pairs(from) : (to - from) * cache.seen(to));
  };
  return (to - from) * state_flops(model) + over_caches(model, scores);
}

double attention_flops_per_token(const Architecture& model, double seq_len) {
  return seq_len > 0 ? prompt_attention_flops(model, 0, seq_len) / seq_len : 0;
}

double matmul_flops_per_token(const Architecture& model) {
  const ParameterParts parts = parameter_parts(model);
  return 2 * (parts.attention + parts.dense_mlp + parts.active_experts + parts.embedding);
}

double training_flops_per_token(const Architecture& model, double seq_len) {
  return 3 * (matmul_flops_per_token(model) + attention_flops_per_token(model, seq_len));
}

Architecture typical_architecture(double parameter_count) {
  // Llama 3's proportions: about 13 h^2 parameters a layer, and a width of about 115 for each layer.
  constexpr double kLayerParametersPerWidthSquared = 13;
  constexpr double kWidthPerLayer = 115;
  constexpr double kLargestVocabulary = 128000;
  constexpr double kLargestEmbeddingShare = 0.2;
  const double count = std::isnan(parameter_count) ? 1e4 : std::clamp(parameter_count, 1e4, 1e16);
  const double width = std::cbrt(count * kWidthPerLayer / kLayerParametersPerWidthSquared);

  Architecture model;
  model.head_dim = model.v_head_dim = width < 256 ? 8 : width < 2048 ? 64 : 128;
  model.heads = nearest_multiple(width / model.head_dim, width < 1024 ? 2 : 8);
  model.kv_heads = std::min(model.heads, 8);
  while (model.heads % model.kv_heads != 0) --model.kv_heads;
  model.hidden = model.heads * model.head_dim;
  model.vocab = static_cast<int>(std::min(kLargestVocabulary, kLargestEmbeddingShare * count / (2 * model.hidden)));
  const double in_layers = count - 2.0 * model.vocab * model.hidden;
  const double usual_layer = kLayerParametersPerWidthSquared * model.hidden * model.hidden;
  model.layers = nearest_multiple(in_layers / usual_layer, in_layers < 16 * usual_layer ? 1 : 4);
  // The MLP's width takes up the rounding, so that the count comes out as asked.
  const double mlp = in_layers / model.layers - attention_costs(flat_attention(model), model.hidden).parameters;
  model.ffn = nearest_multiple(mlp / (3.0 * model.hidden), 1);
  return model;
}

}  // namespace flopcost

#include "performance/model/model.hpp"

#include <algorithm>
#include <cmath>

namespace flopcost {
namespace {

constexpr double kBytesPerValue = 2;

double value_width(const Architecture& model) { return model.v_head_dim > 0 ? model.v_head_dim : model.head_dim; }
double kv_heads(const Architecture& model) { return model.kv_heads > 0 ? model.kv_heads : model.heads; }
double rotary_width(const Architecture& model) { return std::max(0.0, model.head_dim - value_width(model)); }

double attention_parameters_per_layer(const Architecture& model) {
  const double hidden = model.hidden;
  const double heads = model.heads;
  const double query_width = heads * model.head_dim;
  const double query = model.q_lora_rank > 0 ? model.q_lora_rank * (hidden + query_width) : hidden * query_width;
  const double output = heads * value_width(model) * hidden;
  if (model.kv_lora_rank == 0) return query + output + hidden * kv_heads(model) * (model.head_dim + value_width(model));
  const double down = hidden * (model.kv_lora_rank + rotary_width(model));
  const double up = model.kv_lora_rank * heads * (model.head_dim - rotary_width(model) + value_width(model));
  return query + output + down + up;
}

double mlp_parameters(const Architecture& model, double width) {
  return (model.gated_mlp ? 3.0 : 2.0) * model.hidden * width;
}

/// How many tokens one token attends to, averaged over a sequence.
double mean_attended(double seq_len, double window, bool causal) {
  const double reach = std::min(seq_len, window);
  return causal && reach > 0 ? reach - reach * reach / (2 * seq_len) : reach;
}

double embedding_tables(const Architecture& model) { return model.tied_embeddings ? 1 : 2; }

int nearest_multiple(double value, int step) {
  return step * static_cast<int>(std::max(1.0, std::round(value / step)));
}

}  // namespace

int expert_layers(const Architecture& model) {
  return model.experts > 0 ? std::max(0, model.layers - model.dense_layers) : 0;
}

int window_layers(const Architecture& model) {
  return model.sliding_window > 0 ? std::min(model.sliding_layers, model.layers) : 0;
}

ParameterParts parameter_parts(const Architecture& model) {
  const double sparse = expert_layers(model);
  const double dense = model.layers - sparse;
  const double dense_width = model.experts > 0 && model.dense_ffn > 0 ? model.dense_ffn : model.ffn;
  const double expert = mlp_parameters(model, model.ffn);
  const double router = static_cast<double>(model.hidden) * model.experts;
  return {.attention = model.layers * attention_parameters_per_layer(model),
          .dense_mlp = dense * mlp_parameters(model, dense_width) + sparse * (model.shared_experts * expert + router),
          .routed_experts = sparse * model.experts * expert,
          .active_experts = sparse * std::min(model.top_k, model.experts) * expert,
          .embedding = static_cast<double>(model.vocab) * model.hidden};
}

double parameters(const Architecture& model) {
  const ParameterParts parts = parameter_parts(model);
  return parts.attention + parts.dense_mlp + parts.routed_experts + embedding_tables(model) * parts.embedding;
}

double active_parameters(const Architecture& model) {
  const ParameterParts parts = parameter_parts(model);
  return parts.attention + parts.dense_mlp + parts.active_experts + embedding_tables(model) * parts.embedding;
}

double kv_bytes_per_layer(const Architecture& model) {
  if (model.kv_lora_rank > 0) return kBytesPerValue * (model.kv_lora_rank + rotary_width(model));
  return kBytesPerValue * kv_heads(model) * (model.head_dim + value_width(model));
}

double kv_bytes_per_token(const Architecture& model) { return model.layers * kv_bytes_per_layer(model); }

double kv_bytes(const Architecture& model, double context) {
  const double windowed = window_layers(model);
  const double held = std::min<double>(context, model.sliding_window);
  return kv_bytes_per_layer(model) * ((model.layers - windowed) * context + windowed * held);
}

double attention_flops_per_pair(const Architecture& model) {
  return 2.0 * model.heads * (model.head_dim + value_width(model));
}

double attention_flops_per_token(const Architecture& model, double seq_len) {
  const double windowed = window_layers(model);
  const double pairs = (model.layers - windowed) * mean_attended(seq_len, seq_len, model.causal) +
                       windowed * mean_attended(seq_len, model.sliding_window, model.causal);
  return attention_flops_per_pair(model) * pairs;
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
  const double mlp = in_layers / model.layers - attention_parameters_per_layer(model);
  model.ffn = nearest_multiple(mlp / mlp_parameters(model, 1), 1);
  return model;
}

}  // namespace flopcost

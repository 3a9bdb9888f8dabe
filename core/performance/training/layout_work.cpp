#include "performance/training/layout_work.hpp"

#include <algorithm>
#include <cmath>

#include "performance/model/model.hpp"

namespace flopcost {
namespace {

constexpr double kUsualLoraRank = 16;

double mlp_matrices(const Architecture& model) { return model.gated_mlp ? 3 : 2; }

/// Queries, keys, values and the attention's output, side by side. Training expands a latent cache.
double attention_width(const Architecture& model) {
  const double key_heads = model.kv_lora_rank > 0 || model.kv_heads == 0 ? model.heads : model.kv_heads;
  const double value_width = model.v_head_dim > 0 ? model.v_head_dim : model.head_dim;
  return (model.heads + key_heads) * (model.head_dim + value_width);
}

/// The copies of a token that a mean layer sends to experts.
double routed_bytes(const Architecture& model) {
  return kBytesPer16Bits * model.hidden * model.top_k * expert_layers(model) / model.layers;
}

ByRecompute kept_bytes(const Architecture& model, const ParameterParts& parts) {
  const double residual = kBytesPer16Bits * model.hidden;
  const double attention = kBytesPer16Bits * attention_width(model);
  // An MLP keeps one value of its inner width for each of its matrices.
  const double mlp = kBytesPer16Bits * (parts.dense_mlp + parts.active_experts) / model.hidden / model.layers;
  const double dropout_masks = model.gated_mlp ? 0 : residual;
  return {.none = 4 * residual + attention + mlp + dropout_masks + routed_bytes(model),
          .selective = 2 * residual + attention,
          .full = residual};
}

/// An adapter of rank r on an m x n matrix has r (m + n) parameters. Routed experts and embeddings get none.
double adapter_parameters(const TrainingJob& job, const ParameterParts& parts) {
  const Architecture& model = job.model;
  const double rank = job.lora_rank > 0 ? job.lora_rank : kUsualLoraRank;
  const double attention = model.layers * (4.0 * model.hidden + attention_width(model));
  const double mlp = mlp_matrices(model) * model.layers * model.hidden + parts.dense_mlp / model.hidden;
  return rank * (attention + mlp);
}

}  // namespace

double trained_parameters(const TrainingJob& job) {
  return job.method == Method::lora ? adapter_parameters(job, parameter_parts(job.model)) : parameters(job.model);
}

double matmul_passes(const TrainingJob& job) { return job.method == Method::lora ? 2 : 3; }

double peak_flops(const TrainingJob& job, const Chip& chip) {
  return 1e12 * (job.precision == Precision::fp8 ? known_or(chip.fp8_tflops, chip.bf16_tflops) : chip.bf16_tflops);
}

TokenWork token_work(const TrainingJob& job, const Chip& chip, const TrainingConstants& constants) {
  // Four matrix products a layer touch the full width, each in three passes.
  constexpr double kFullWidthPasses = 12;
  const Architecture& model = job.model;
  const ParameterParts parts = parameter_parts(model);
  const double peak = 1e12 * chip.bf16_tflops;
  const double bandwidth = 1e9 * chip.memory_gb_per_s;
  const double layer_peak = peak * std::pow(peak_flops(job, chip) / peak, constants.fp8_gain);
  const bool lora = job.method == Method::lora;

  TokenWork work;
  work.held = {parts.attention + parts.dense_mlp, parts.routed_experts, parts.embedding};
  work.trained = lora ? ParameterSplit{.layers = adapter_parameters(job, parts)} : work.held;
  work.kept_bytes = kept_bytes(model, parts);

  // Each of these is one forward pass.
  const double projections = 2 * parts.attention / (layer_peak * constants.matmul_efficiency);
  const double narrowness = 1 + constants.expert_half_width / std::max(model.ffn, 1);
  const double mlps = 2 * parts.dense_mlp / (layer_peak * constants.matmul_efficiency) +
                      2 * parts.active_experts * narrowness / (layer_peak * constants.expert_efficiency);
  const double adapters = lora ? 2 * work.trained.layers / (peak * constants.matmul_efficiency) : 0;
  const double scores = attention_flops_per_token(model, job.seq_len) / (peak * constants.attention_efficiency);
  const double head = 2 * parts.embedding / (peak * constants.matmul_efficiency);
  const double pass_seconds = constants.activation_passes / 3 / bandwidth;
  const double traffic = model.layers * work.kept_bytes.none * pass_seconds;
  const double logits = kBytesPer16Bits * model.vocab * pass_seconds;

  work.attention_seconds = 3 * scores;
  work.head_seconds = matmul_passes(job) * head + 3 * logits;
  work.seconds = matmul_passes(job) * (projections + mlps) + 3 * (adapters + scores + traffic) + work.head_seconds;
  work.seconds_per_tensor_rank = kFullWidthPasses * kBytesPer16Bits * model.hidden * model.layers / bandwidth;
  // Selective recomputation repeats an MLP up to its last matrix.
  work.recompute_seconds = {.selective = mlps * (1 - 1 / mlp_matrices(model)) + traffic / 2,
                            .full = projections + mlps + adapters + scores + traffic};
  return work;
}

}  // namespace flopcost

#include "performance/training/layout_work.hpp"

#include <algorithm>
#include <cmath>

#include "base/variants.hpp"
#include "performance/model/model.hpp"

namespace flopcost {
namespace {

constexpr double kUsualLoraRank = 16;

double mlp_matrices(const Architecture& model) { return model.gated_mlp ? 3 : 2; }

/// Queries, keys, values, gates and the attention's output, side by side. Training expands a latent cache.
double attention_width(const Attention& attention) {
  const auto softmax = [](const Softmax& a) {
    const double key_heads = a.kv_lora_rank > 0 || a.kv_heads == 0 ? a.heads : a.kv_heads;
    const double value_width = a.v_head_dim > 0 ? a.v_head_dim : a.head_dim;
    return (a.heads + key_heads) * (a.head_dim + value_width) + (a.output_gate ? a.heads * value_width : 0);
  };
  return std::visit(
      Cases{[](std::monostate) { return 0.0; }, softmax,
            [](const Compressed& a) { return (2.0 * a.heads + 1) * a.head_dim; },
            [](const Linear& a) { return 2.0 * a.key_heads * a.head_dim + 3.0 * a.heads * a.v_head_dim; },
            [](const StateSpace& a) { return 3.0 * a.heads * a.head_dim + 2.0 * a.state_groups * a.state; }},
      attention);
}

/// That of the mean layer.
double attention_width(const Architecture& model) {
  if (model.groups.empty()) {
    return attention_width(Softmax{.heads = model.heads,
                                   .kv_heads = model.kv_heads,
                                   .head_dim = model.head_dim,
                                   .v_head_dim = model.v_head_dim,
                                   .kv_lora_rank = model.kv_lora_rank});
  }
  double sum = 0;
  for (const LayerGroup& group : model.groups.all()) sum += group.layers * attention_width(group.attention);
  return sum / model.layers;
}

ByRecompute kept_bytes(const Architecture& model, const ParameterParts& parts) {
  const double residual = kBytesPer16Bits * model.hidden;
  const double inputs = residual * sublayers(model) / model.layers;
  const double attention = kBytesPer16Bits * attention_width(model);
  // An MLP keeps one value of its inner width for each of its matrices, and each expert a copy of the token.
  const double routed = routed_width(model);
  const double inner = parts.dense_mlp / model.hidden + parts.active_experts / routed;
  const double mlp = kBytesPer16Bits * (inner + routed * model.top_k * expert_layers(model)) / model.layers;
  const double dropout_masks = model.gated_mlp ? 0 : inputs / 2;
  return {.none = 2 * inputs + attention + mlp + dropout_masks, .selective = inputs + attention, .full = residual};
}

/// An adapter of rank r on an m x n matrix has r (m + n) parameters. Routed experts and embeddings get none.
double adapter_parameters(const TrainingJob& job, const ParameterParts& parts) {
  const Architecture& model = job.model;
  const double rank = job.lora_rank > 0 ? job.lora_rank : kUsualLoraRank;
  const double full_widths = (4 + mlp_matrices(model)) * sublayers(model) / 2 * model.hidden;
  return rank * (full_widths + model.layers * attention_width(model) + parts.dense_mlp / model.hidden);
}

}  // namespace

double trained_parameters(const TrainingJob& job) {
  return uses_adapters(job.method) ? adapter_parameters(job, parameter_parts(job.model)) : parameters(job.model);
}

double bytes_per_weight(const TrainingJob& job) {
  // Four bits, and a 16-bit scale for every 64 weights. Embeddings stay at 16 bits.
  constexpr double kQuantisedBytes = 4.25 / 8;
  if (job.method != Method::qlora) return kBytesPer16Bits;
  const ParameterParts parts = parameter_parts(job.model);
  const double quantised = parts.attention + parts.dense_mlp + parts.routed_experts + parts.tables;
  return std::lerp(kBytesPer16Bits, kQuantisedBytes, quantised / parameters(job.model));
}

ChipMemory table_state(const TrainingJob& job, int chips) {
  const double held = static_cast<double>(job.model.table_parameters) / chips;
  if (held == 0) return {};
  const double trained = uses_adapters(job.method) ? 0 : held;
  return {bytes_per_weight(job) * held, kBytesPer16Bits * trained, kOptimizerBytes * trained};
}

double matmul_passes(const TrainingJob& job) { return uses_adapters(job.method) ? 2 : 3; }

double peak_flops(const TrainingJob& job, const Chip& chip) {
  return 1e12 * (job.precision == Precision::fp8 ? known_or(chip.fp8_tflops, chip.bf16_tflops) : chip.bf16_tflops);
}

TokenWork token_work(const TrainingJob& job, const Chip& chip, const TrainingConstants& constants) {
  // Two matrix products in each sublayer touch the full width, each in three passes.
  constexpr double kFullWidthPasses = 6;
  const Architecture& model = job.model;
  const ParameterParts parts = parameter_parts(model);
  const double peak = 1e12 * chip.bf16_tflops;
  const double bandwidth = 1e9 * chip.memory_gb_per_s;
  const double layer_peak = peak * std::pow(peak_flops(job, chip) / peak, constants.fp8_gain);
  const bool lora = uses_adapters(job.method);
  const double passes = matmul_passes(job);

  TokenWork work;
  work.held = {parts.attention + parts.dense_mlp, parts.routed_experts, parts.embedding};
  work.trained = lora ? ParameterSplit{.layers = adapter_parameters(job, parts)} : work.held;
  work.weight_bytes = bytes_per_weight(job);
  work.kept_bytes = kept_bytes(model, parts);
  work.sublayers = sublayers(model);
  work.expert_layers = expert_layers(model);
  work.routed_bytes = kBytesPer16Bits * routed_width(model);
  work.context_bytes = sequence_bytes(model, job.seq_len).total() / job.seq_len;

  // Each of these is one forward pass. FP8 does nothing for what narrow experts lose.
  const double expert_flops = parts.active_experts > 0 ? 2 * parts.active_experts / constants.expert_efficiency : 0;
  const double narrowness = expert_flops * constants.expert_half_width / std::max(model.ffn, 1) / peak;
  const double experts = expert_flops / layer_peak + narrowness;
  const double projections = 2 * parts.attention / (layer_peak * constants.matmul_efficiency);
  const double mlps = 2 * parts.dense_mlp / (layer_peak * constants.matmul_efficiency) + experts;
  const double adapters = lora ? 2 * work.trained.layers / (peak * constants.matmul_efficiency) : 0;
  const double scores = attention_flops_per_token(model, job.seq_len) / (peak * constants.attention_efficiency);
  const double head = 2 * parts.embedding / (peak * constants.matmul_efficiency);
  const double pass_seconds = constants.activation_passes / 3 / bandwidth;
  const double traffic = model.layers * work.kept_bytes.none * pass_seconds;
  const double logits = kBytesPer16Bits * model.vocab * pass_seconds;

  work.attention_seconds = 3 * scores;
  work.head_seconds = passes * head + 3 * logits;
  work.expert_seconds = passes * experts;
  work.seconds = passes * (projections + mlps) + 3 * (adapters + scores + traffic) + work.head_seconds;
  work.seconds_per_tensor_rank =
      kFullWidthPasses * kBytesPer16Bits * model.hidden * work.sublayers / bandwidth + passes * narrowness;
  // Selective recomputation repeats an MLP up to its last matrix.
  work.recompute_seconds = {.selective = mlps * (1 - 1 / mlp_matrices(model)) + traffic / 2,
                            .full = projections + mlps + adapters + scores + traffic};
  return work;
}

}  // namespace flopcost

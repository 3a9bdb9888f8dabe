#include "performance/training/training.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "performance/model/model.hpp"
#include "performance/training/layout_work.hpp"
#include "performance/training/training_figures.hpp"

namespace flopcost {
namespace {

void add_expert_constants(const TrainingFigures& figures, const TrainingJob& job, double exposure,
                          TrainingConstants& constants) {
  // Grouped kernels are written for widths that fill their tiles.
  constexpr int kTile = 128;
  const bool team = job.stack == Stack::team;
  const bool aligned = job.model.ffn % kTile == 0 && routed_width(job.model) % kTile == 0;
  const bool balanced = job.routing == Routing::automatic ? !team : job.routing == Routing::balanced;
  constants.expert_efficiency = constants.matmul_efficiency * figures.of_family("expert_speed") *
                                (team ? figures.pooled("team_experts") : 1) *
                                (aligned ? 1 : figures.pooled("unaligned_expert_speed"));
  constants.expert_half_width = figures.of_family("expert_half_width");
  constants.routing_seconds = figures.pooled("routing_microseconds") / 1e6;
  constants.routing_imbalance = balanced ? 0 : figures.pooled("routing_imbalance");
  constants.torus_dimensions = figures.of_chip("torus_dimensions", 0);
  constants.exposed_expert = std::min(figures.of_family("exposed_expert") * exposure, 1.0);
}

}  // namespace

TrainingConstants training_constants(const Figures& all, const Chip& chip, const TrainingJob& job) {
  const TrainingFigures figures(all, chip);
  const bool team = job.stack == Stack::team;
  const auto of_team = [&](std::string_view name) { return team ? figures.of_family(name) : 1; };
  const double tuning = job.method == Method::pretrain ? 1 : of_team("team_tuning");
  const double images = job.samples == Samples::images ? of_team("team_images") : 1;
  const double speed = std::min(of_team("team_speed") * tuning, 1.0) * images;
  const double matmul =
      std::min(figures.of_family("matmul_efficiency") * figures.of_chip("chip_speed", 1) * speed, 1.0);
  const double exposure = team ? figures.pooled("team_exposure") : 1;
  const double adapter_passes = uses_adapters(job.method) ? figures.pooled("adapter_passes") : 0;
  TrainingConstants constants{
      .matmul_efficiency = matmul,
      .attention_efficiency = matmul * figures.of_family("attention_speed") * of_team("team_attention"),
      .fp8_gain = job.precision == Precision::fp8 ? figures.of_family("fp8_gain") * of_team("team_fp8") : 0,
      .activation_passes = (figures.of_family("activation_passes") + adapter_passes) / images,
      .layer_seconds = figures.pooled("layer_microseconds") / 1e6,
      .exposed_tensor = std::min(figures.pooled("exposed_tensor") * exposure, 1.0),
      .exposed_data = std::min(figures.pooled("exposed_data") * exposure, 1.0),
      .context_overhead = figures.pooled("context_overhead") * exposure,
      .straggler_share = figures.pooled("straggler_share"),
      .offload_seconds = may_offload(job) ? figures.pooled("offload_nanoseconds") / 1e9 : 0};
  if (expert_layers(job.model) > 0) add_expert_constants(figures, job, exposure, constants);
  return constants;
}

double tokens_per_s_ceiling(const TrainingJob& job, const NodeShape& node, const TrainingConstants& constants) {
  return job.filled_share / token_work(job, *node.chip, constants).seconds;
}

double tokens_per_s_at_peak(const TrainingJob& job, const Chip& chip) {
  const double matmuls = matmul_passes(job) * matmul_flops_per_token(job.model);
  return peak_flops(job, chip) / (matmuls + 3 * attention_flops_per_token(job.model, job.seq_len));
}

double training_state_bytes(const TrainingJob& job) {
  return bytes_per_weight(job) * parameters(job.model) + (kBytesPer16Bits + kOptimizerBytes) * trained_parameters(job);
}

double least_state_bytes(const TrainingJob& job) {
  const double shed = may_offload(job) ? 1 : 1 - kCompactShare;
  return training_state_bytes(job) - shed * kOptimizerBytes * trained_parameters(job);
}

double checkpoint_bytes(const TrainingJob& job) {
  return (kBytesPer16Bits + kOptimizerBytes) * trained_parameters(job);
}

double typical_batch_seqs(const Architecture& model, double seq_len, Method method) {
  // Pre-training takes 2^22 tokens at 7B, and twice as many for eight times the parameters.
  const double pretraining = std::clamp(std::round(22 + std::log2(parameters(model) / 7e9) / 3), 19.0, 24.0);
  constexpr double kFineTuning = 19;
  const double tokens = std::exp2(method == Method::pretrain ? pretraining : kFineTuning);
  return std::max(1.0, std::round(tokens / seq_len));
}

double whole_run_overhead(const Figures& figures, const Architecture& model) {
  constexpr double kReferenceParameters = 70e9;
  constexpr double kSmallest = 3e9;
  constexpr double kMostOverhead = 0.5;
  const double smallness = kReferenceParameters / std::max(parameters(model), kSmallest);
  const double growth = std::pow(smallness, pooled_training_figure(figures, "whole_run_size_power"));
  return std::min(pooled_training_figure(figures, "whole_run_overhead") * growth, kMostOverhead);
}

}  // namespace flopcost

#include "performance/training/training.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "base/random.hpp"
#include "base/text.hpp"
#include "performance/model/model.hpp"
#include "performance/training/layout_work.hpp"

namespace flopcost {
namespace {

std::string figure_id(std::string_view scope, std::string_view name) { return join({"training/", scope, "/", name}); }

/// From the first scope that has it. A link carries it under the narrowest, so that no later fit can come before it.
double nearest(const Figures& figures, std::initializer_list<std::string_view> scopes, std::string_view name) {
  const Figure* found = nullptr;
  for (const std::string_view scope : scopes) {
    if (found == nullptr || found->value < 0) found = figures.unlisted().find(figure_id(scope, name));
  }
  figures.note(figure_id(*scopes.begin(), name), found);
  return found != nullptr && found->value >= 0 ? found->value : kUnknown;
}

double scoped(const Figures& figures, std::string_view scope, std::string_view name, double fallback) {
  return known_or(nearest(figures, {scope}, name), fallback);
}

double pooled(const Figures& figures, std::string_view name) { return nearest(figures, {"any"}, name); }

/// The family's own constant where its runs gave it one, or else that of its software, or else the pooled one.
double for_family(const Figures& figures, const Chip& chip, std::string_view name) {
  return nearest(figures, {chip.family.empty() ? chip.id : chip.family, chip.software, "any"}, name);
}

/// The doubt that is left of `spread` after this many independent sources, as a variance.
double variance_after(double spread, double sources) {
  constexpr double kWeightOfSource = 4;
  return spread * spread / (1 + kWeightOfSource * sources);
}

}  // namespace

TrainingConstants training_constants(const Figures& figures, const Chip& chip, Stack stack, Precision precision) {
  const bool team = stack == Stack::team;
  const auto of_team = [&](std::string_view name) { return team ? for_family(figures, chip, name) : 1; };
  const double speed = team ? for_family(figures, chip, "team_speed") : scoped(figures, chip.family, "vendor_speed", 1);
  const double matmul = std::min(for_family(figures, chip, "matmul_efficiency") * speed, 1.0);
  const double exposure = of_team("team_exposure");
  return {.matmul_efficiency = matmul,
          .attention_efficiency = matmul * for_family(figures, chip, "attention_speed") * of_team("team_attention"),
          .expert_efficiency = matmul * for_family(figures, chip, "expert_speed"),
          .expert_half_width = pooled(figures, "expert_half_width"),
          .fp8_gain = precision == Precision::fp8 ? for_family(figures, chip, "fp8_gain") * of_team("team_fp8") : 0,
          .activation_passes = pooled(figures, "activation_passes") / speed,
          .layer_seconds = pooled(figures, "layer_microseconds") / 1e6,
          .exposed_tensor = std::min(pooled(figures, "exposed_tensor") * exposure, 1.0),
          .exposed_expert = std::min(pooled(figures, "exposed_expert") * exposure, 1.0),
          .exposed_data = std::min(pooled(figures, "exposed_data") * exposure, 1.0),
          .context_overhead = pooled(figures, "context_overhead") * exposure,
          .straggler_share = pooled(figures, "straggler_share")};
}

Evidence training_evidence(const Figures& figures, const Chip& chip, Stack stack, Precision precision) {
  const auto count = [&](std::string_view scope, std::string_view name) {
    return std::min(scoped(figures, scope, name, 0), 1e6);
  };
  const double runs = count(chip.id, "runs");
  const double fp8_runs = count(chip.id, "fp8_runs");
  const double team = count(chip.family, "team_sources");
  const double vendor = count(chip.family, "vendor_sources");
  // A source on the other stack counts for half.
  const double sources = stack == Stack::team ? team + vendor / 2 : vendor + team / 2;

  double variance = variance_after(pooled(figures, "run_spread"), 0);
  variance += variance_after(pooled(figures, "family_spread"), sources);
  if (runs == 0) variance += variance_after(pooled(figures, "chip_spread"), 0);
  if (precision == Precision::fp8) {
    const double doublings = std::log2(known_or(chip.fp8_tflops / chip.bf16_tflops, 1));
    variance += variance_after(pooled(figures, "fp8_spread") * doublings, count(chip.family, "fp8_sources"));
  }
  const double reach = std::exp(kNormal90thPercentile * std::sqrt(variance));
  return {.low = 1 / reach,
          .high = reach,
          .runs = static_cast<int>(runs),
          .runs_at_precision = static_cast<int>(precision == Precision::fp8 ? fp8_runs : runs - fp8_runs)};
}

Evidence training_evidence(const Figures& figures, const Chip& chip, const TrainingJob& job) {
  Evidence evidence = training_evidence(figures, chip, job.stack, job.precision);
  if (expert_layers(job.model) == 0) return evidence;
  evidence.high =
      std::exp(std::hypot(std::log(evidence.high), kNormal90thPercentile * pooled(figures, "expert_spread")));
  evidence.low = 1 / evidence.high;
  return evidence;
}

double tokens_per_s_ceiling(const TrainingJob& job, const NodeShape& node, const TrainingConstants& constants) {
  return 1 / token_work(job, *node.chip, constants).seconds;
}

double tokens_per_s_at_peak(const TrainingJob& job, const Chip& chip) {
  const double matmuls = matmul_passes(job) * matmul_flops_per_token(job.model);
  return peak_flops(job, chip) / (matmuls + 3 * attention_flops_per_token(job.model, job.seq_len));
}

double training_state_bytes(const TrainingJob& job) {
  return kBytesPer16Bits * parameters(job.model) + (kBytesPer16Bits + kOptimizerBytes) * trained_parameters(job);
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
  const double growth = std::pow(smallness, pooled(figures, "whole_run_size_power"));
  return std::min(pooled(figures, "whole_run_overhead") * growth, kMostOverhead);
}

}  // namespace flopcost

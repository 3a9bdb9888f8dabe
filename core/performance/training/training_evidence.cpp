#include "performance/training/training_evidence.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "performance/model/model.hpp"
#include "performance/training/training_figures.hpp"

namespace flopcost {
namespace {

/// The doubt that is left of `spread` after this many independent sources, as a variance.
double variance_after(double spread, double sources) {
  constexpr double kWeightOfSource = 4;
  return spread * spread / (1 + kWeightOfSource * sources);
}

double variance_of_kind(const TrainingFigures& figures, const Chip& chip, const TrainingJob& job) {
  const auto scatter = [&](std::string_view name) { return variance_after(figures.pooled(name), 0); };
  const auto unmeasured = [&](std::string_view sources) {
    return variance_after(figures.pooled("kind_spread"), figures.sources(sources));
  };
  double variance = 0;
  if (job.precision == Precision::fp8) {
    const double doublings = std::log2(known_or(chip.fp8_tflops / chip.bf16_tflops, 1));
    variance += variance_after(figures.pooled("fp8_spread") * doublings, figures.sources("fp8_sources"));
  }
  if (expert_layers(job.model) > 0) variance += scatter("expert_spread") + unmeasured("expert_sources");
  if (job.method != Method::pretrain) variance += scatter("tuning_spread") + unmeasured("tuning_sources");
  if (has_unmeasured_layers(job.model)) variance += scatter("kind_spread");
  if (job.samples == Samples::images) variance += scatter("image_spread");
  if (job.samples == Samples::diffusion) variance += scatter("diffusion_spread");
  return variance;
}

}  // namespace

Evidence training_evidence(const Figures& all, const Chip& chip, const TrainingJob& job) {
  const TrainingFigures figures(all, chip);
  const double runs = std::min(figures.of_chip("runs", 0), 1e6);
  const double fp8_runs = std::min(figures.of_chip("fp8_runs", 0), 1e6);
  const double team = figures.sources("team_sources");
  const double vendor = figures.sources("vendor_sources");
  const bool of_team = job.stack == Stack::team;
  // A source on the other stack counts for half.
  const double sources = of_team ? team + vendor / 2 : vendor + team / 2;

  double variance = variance_after(figures.pooled(of_team ? "team_spread" : "run_spread"), 0);
  variance += variance_after(figures.pooled("family_spread"), sources) + variance_of_kind(figures, chip, job);
  if (runs == 0) variance += variance_after(figures.pooled("chip_spread"), 0);
  const double reach = std::exp(kNormal90thPercentile * std::sqrt(variance));
  return {.low = 1 / reach,
          .high = reach,
          .runs = static_cast<int>(runs),
          .runs_at_precision = static_cast<int>(job.precision == Precision::fp8 ? fp8_runs : runs - fp8_runs)};
}

double whole_run_reach(const Figures& figures, double steady_high) {
  const double spread = pooled_training_figure(figures, "sustained_spread");
  return std::exp(std::hypot(std::log(steady_high), kNormal90thPercentile * spread));
}

bool has_unmeasured_layers(const Architecture& model) {
  return std::ranges::any_of(model.groups.all(), [](const LayerGroup& group) {
    const auto* softmax = std::get_if<Softmax>(&group.attention);
    return softmax != nullptr ? softmax->reach == Reach::sparse
                              : !std::holds_alternative<std::monostate>(group.attention);
  });
}

}  // namespace flopcost

#include "training_validation.hpp"

#include <set>

#include "fit.hpp"
#include "performance/model/model.hpp"
#include "performance/training/layout_work.hpp"
#include "performance/training/training_evidence.hpp"
#include "training_fit.hpp"

namespace flopcost::calibrate {
namespace {

using std::size_t;

/// 6 FLOPs for each active parameter and token, at the customary 40% of peak.
double six_nd_rate(const TrainingRun& run) {
  constexpr double kCustomaryShare = 0.4;
  return kCustomaryShare * peak_flops(run.job, run.chip) / (6 * active_parameters(run.job.model));
}

/// The median MFU of the seen runs, whole or steady as this one is, on its chip at its precision; failing those, at its
/// precision; or of all.
double table_rate(const TrainingRun& run, const TrainingRuns& seen) {
  Values alike;
  Values at_precision;
  Values all;
  for (const TrainingRun& other : seen) {
    if (other.whole != run.whole) continue;
    all.push_back(mfu_of(other, other.tokens_per_s_per_chip));
    if (other.job.precision != run.job.precision) continue;
    at_precision.push_back(all.back());
    if (other.chip.id == run.chip.id) alike.push_back(all.back());
  }
  const Values& nearest = !alike.empty() ? alike : !at_precision.empty() ? at_precision : all;
  return quantile(nearest, 0.5) * tokens_per_s_at_peak(run.job, run.chip);
}

Prediction prediction_of(const TrainingRun& run, const TrainingRuns& seen, const FigureMap& figures) {
  Evidence evidence = training_evidence(Figures(figures), run.chip, run.job);
  if (run.whole) {
    evidence.high = whole_run_reach(Figures(figures), evidence.high);
    evidence.low = 1 / evidence.high;
  }
  return {&run, predict(run, figures), evidence, six_nd_rate(run), table_rate(run, seen)};
}

/// `groups` names each run's fold.
Predictions cross_validate(const TrainingData& data, const std::vector<std::string>& groups) {
  const TrainingRuns& runs = data.runs;
  Predictions predictions(runs.size());
  for (const std::string& held_out : std::set(groups.begin(), groups.end())) {
    TrainingRuns seen;
    for (size_t i = 0; i < runs.size(); ++i) {
      if (groups[i] != held_out) seen.push_back(runs[i]);
    }
    const FigureMap figures = by_id(fit_training(seen, data.given), data.given);
    for (size_t i = 0; i < runs.size(); ++i) {
      if (groups[i] == held_out) predictions[i] = prediction_of(runs[i], seen, figures);
    }
  }
  return predictions;
}

}  // namespace

double mfu_of(const TrainingRun& run, double tokens_per_s_per_chip) {
  return tokens_per_s_per_chip / tokens_per_s_at_peak(run.job, run.chip);
}

Predictions leave_out_sources(const TrainingData& data) {
  std::vector<std::string> sources;
  for (const TrainingRun& run : data.runs) sources.push_back(run.source);
  return cross_validate(data, sources);
}

Predictions leave_out_rows(const TrainingData& data, int folds) {
  std::vector<std::string> groups;
  for (size_t i = 0; i < data.runs.size(); ++i) groups.push_back(std::to_string(static_cast<int>(i) % folds));
  return cross_validate(data, groups);
}

Predictions predict_seen(const TrainingRuns& runs, const FigureMap& figures) {
  Predictions predictions;
  for (const TrainingRun& run : runs) predictions.push_back(prediction_of(run, runs, figures));
  return predictions;
}

}  // namespace flopcost::calibrate

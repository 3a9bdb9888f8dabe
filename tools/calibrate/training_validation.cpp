#include "training_validation.hpp"

#include <functional>
#include <set>

#include "fit.hpp"
#include "performance/model/model.hpp"
#include "performance/training/layout_work.hpp"
#include "training_whole.hpp"

namespace flopcost::calibrate {
namespace {

using std::size_t;
using Predictor = std::function<Prediction(const TrainingRun&)>;

/// 6 FLOPs for each active parameter and token, at the customary 40% of peak.
double six_nd_rate(const TrainingRun& run) {
  constexpr double kCustomaryShare = 0.4;
  return kCustomaryShare * peak_flops(run.job, run.chip) / (6 * active_parameters(run.job.model));
}

/// The median MFU of the seen runs on this chip at this precision; failing those, at this precision; or of all.
double table_rate(const TrainingRun& run, const TrainingRuns& seen) {
  Values alike;
  Values at_precision;
  Values all;
  for (const TrainingRun& other : seen) {
    all.push_back(mfu_of(other, other.tokens_per_s_per_chip));
    if (other.job.precision != run.job.precision) continue;
    at_precision.push_back(all.back());
    if (other.chip.id == run.chip.id) alike.push_back(all.back());
  }
  const Values& nearest = !alike.empty() ? alike : !at_precision.empty() ? at_precision : all;
  return quantile(nearest, 0.5) * tokens_per_s_at_peak(run.job, run.chip);
}

Predictor steady_predictor(const TrainingRuns& seen, const FigureMap& figures) {
  return [seen, figures](const TrainingRun& run) {
    const auto estimate = predict(run, figures);
    return Prediction{.run = &run,
                      .rate = estimate ? estimate->tokens_per_s_per_chip : 0,
                      .evidence = training_evidence(Figures(figures), run.chip, run.job),
                      .six_nd_rate = six_nd_rate(run),
                      .table_rate = table_rate(run, seen)};
  };
}

Predictor learn_steady(const TrainingRuns& seen) { return steady_predictor(seen, by_id(fit_training(seen))); }

/// `groups` names each run's fold.
Predictions cross_validate(const TrainingRuns& runs, const std::vector<std::string>& groups,
                           const std::function<Predictor(const TrainingRuns&)>& learn) {
  Predictions predictions(runs.size());
  for (const std::string& held_out : std::set(groups.begin(), groups.end())) {
    TrainingRuns seen;
    for (size_t i = 0; i < runs.size(); ++i) {
      if (groups[i] != held_out) seen.push_back(runs[i]);
    }
    const Predictor predictor = learn(seen);
    for (size_t i = 0; i < runs.size(); ++i) {
      if (groups[i] == held_out) predictions[i] = predictor(runs[i]);
    }
  }
  return predictions;
}

std::vector<std::string> sources_of(const TrainingRuns& runs) {
  std::vector<std::string> sources;
  for (const TrainingRun& run : runs) sources.push_back(run.source);
  return sources;
}

}  // namespace

double mfu_of(const TrainingRun& run, double tokens_per_s_per_chip) {
  return tokens_per_s_per_chip / tokens_per_s_at_peak(run.job, run.chip);
}

Predictions leave_out_sources(const TrainingRuns& runs) { return cross_validate(runs, sources_of(runs), learn_steady); }

Predictions leave_out_rows(const TrainingRuns& runs, int folds) {
  std::vector<std::string> groups;
  for (size_t i = 0; i < runs.size(); ++i) groups.push_back(std::to_string(static_cast<int>(i) % folds));
  return cross_validate(runs, groups, learn_steady);
}

Predictions leave_out_whole_sources(const TrainingRuns& whole_runs, const FigureMap& steady) {
  return cross_validate(whole_runs, sources_of(whole_runs), [&](const TrainingRuns& seen) -> Predictor {
    FigureMap figures = by_id(fit_whole_runs(seen, steady));
    figures.insert(steady.begin(), steady.end());
    return [seen, figures](const TrainingRun& run) {
      Prediction prediction = steady_predictor(seen, figures)(run);
      prediction.rate = predict_sustained(run, figures);
      return prediction;
    };
  });
}

Predictions predict_seen(const TrainingRuns& runs, const FigureMap& figures) {
  const Predictor predictor = steady_predictor(runs, figures);
  Predictions predictions;
  for (const TrainingRun& run : runs) predictions.push_back(predictor(run));
  return predictions;
}

}  // namespace flopcost::calibrate

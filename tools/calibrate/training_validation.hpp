#pragma once

#include <vector>

#include "training_runs.hpp"

namespace flopcost::calibrate {

/// A run beside what was predicted for it. Rates are tokens a second on each chip; zero means infeasible.
struct Prediction {
  const TrainingRun* run = nullptr;
  double rate = 0;
  Evidence evidence;
  /// The two rules of thumb that the model has to beat.
  double six_nd_rate = 0;
  double table_rate = 0;
};

using Predictions = std::vector<Prediction>;

/// Each predicts every run once, in order, from a fit to other runs only.
Predictions leave_out_sources(const TrainingData& data);
Predictions leave_out_rows(const TrainingData& data, int folds);
/// From a fit to these same runs, which flatters.
Predictions predict_seen(const TrainingRuns& runs, const FigureMap& figures);

double mfu_of(const TrainingRun& run, double tokens_per_s_per_chip);

}  // namespace flopcost::calibrate

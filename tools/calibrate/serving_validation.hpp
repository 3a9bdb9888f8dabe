#pragma once

#include <vector>

#include "serving_fit.hpp"

namespace flopcost::calibrate {

/// What a set of figures says of a run.
struct ServingPrediction {
  const ServingRun* run = nullptr;
  Replica replica;
  Evidence evidence;

  /// Predicted over measured throughput; unknown for a run that gives only latencies.
  [[nodiscard]] double ratio() const { return replica.output_tokens_per_s / run->output_tokens_per_s; }
};

using ServingPredictions = std::vector<ServingPrediction>;

/// The predictions point into the runs, and are in their order.
struct ServingCalibration {
  /// The constants fitted to every run, with ranges that come from `held_out`.
  FigureMap figures;
  ServingPredictions fitted;
  /// Each run by constants fitted without its source, and a range made without that source's errors.
  ServingPredictions held_out;
};

ServingCalibration calibrate_and_validate(const ServingRuns& runs);

}  // namespace flopcost::calibrate

#pragma once

#include <vector>

#include "serving_fit.hpp"

namespace flopcost::calibrate {

/// What a set of figures says of a run.
struct ServingPrediction {
  ServingRun run;
  Replica replica;
  Evidence evidence;

  /// Predicted over measured throughput.
  [[nodiscard]] double ratio() const { return replica.output_tokens_per_s / run.output_tokens_per_s; }
};

using ServingPredictions = std::vector<ServingPrediction>;

/// The fitted constants, and ranges that come from holding out each of these runs' sources in turn.
FigureMap serving_figures(const ServingRuns& runs);

ServingPredictions predict_all(const ServingRuns& runs, const FigureMap& figures);
/// Each run by constants and ranges that owe nothing to its source.
ServingPredictions holding_out_sources(const ServingRuns& runs);
/// Each run by constants and ranges made without it and every fifth run from it.
ServingPredictions holding_out_fifths(const ServingRuns& runs);

}  // namespace flopcost::calibrate

#pragma once

#include <optional>
#include <vector>

#include "report.hpp"
#include "training_runs.hpp"

namespace flopcost::calibrate {

/// The constants that best explain these runs, and the counts of evidence that set the ranges.
std::vector<LabelledFigure> fit_training(const TrainingRuns& runs);
FigureMap by_id(const std::vector<LabelledFigure>& figures);
/// Answers as the `throughput` verb would: it is told nothing of the run's layout.
std::optional<TrainingEstimate> predict(const TrainingRun& run, const FigureMap& figures);

}  // namespace flopcost::calibrate

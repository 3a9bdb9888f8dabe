#pragma once

#include <vector>

#include "report.hpp"
#include "training_runs.hpp"

namespace flopcost::calibrate {

/// The constants that best explain these runs.
std::vector<LabelledFigure> fit_training(const TrainingRuns& runs, const FigureMap& given);
/// The fitted figures, laid over those that were given.
FigureMap by_id(const std::vector<LabelledFigure>& figures, FigureMap given);
/// What the `throughput` verb would answer, told nothing of the run's layout: tokens a second on each chip, sustained
/// for a whole run and steady for any other. It is zero if the run is called infeasible.
double predict(const TrainingRun& run, const FigureMap& figures);

}  // namespace flopcost::calibrate

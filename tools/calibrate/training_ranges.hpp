#pragma once

#include <vector>

#include "report.hpp"
#include "training_runs.hpp"

namespace flopcost::calibrate {

/// The figures that set the ranges: the spreads, and the counts of evidence among these runs.
std::vector<LabelledFigure> range_figures(const TrainingRuns& runs);

}  // namespace flopcost::calibrate

#pragma once

#include "training_fit.hpp"

namespace flopcost::calibrate {

/// What failures leave of a typical large run. The engine works it out for each fleet.
inline constexpr double kTypicalGoodput = 0.97;

/// The overhead of whole runs, given the figures that predict their steady state.
std::vector<LabelledFigure> fit_whole_runs(const TrainingRuns& runs, const FigureMap& steady);
/// Tokens a second on each chip over the whole run; zero if it is called infeasible.
double predict_sustained(const TrainingRun& run, const FigureMap& figures);

}  // namespace flopcost::calibrate

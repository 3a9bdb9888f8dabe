#pragma once

#include <string_view>
#include <vector>

#include "catalog/figures.hpp"
#include "serving_runs.hpp"

namespace flopcost::calibrate {

/// A constant that the fit moves, and how far it may stray at each level: all chips from the default, a software stack
/// from all chips, a family from its stack. A spread of zero leaves the level out.
struct FittedConstant {
  double ServingConstants::*member;
  std::string_view label;
  std::string_view unit;
  double highest;
  double shared_spread;
  double software_spread;
  double family_spread;
  double lowest = 1e-9;
};

std::string_view name_of(double ServingConstants::*member);
const std::vector<FittedConstant>& fitted_serving_constants();

/// Answers as the `throughput` verb would: it is told nothing of the run's layout. Throws if it is infeasible.
Replica predict(const ServingRun& run, const ServingConstants& constants);
/// The constants that best explain these runs, with those that are assumed.
FigureMap fit_serving(const ServingRuns& runs);

}  // namespace flopcost::calibrate

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/figures.hpp"
#include "performance/serving/serving.hpp"

namespace flopcost::calibrate {

/// A published measurement. What the source does not give is `kUnknown`, or zero for the concurrency.
struct ServingRun {
  std::string id;
  std::string source_group;
  std::string model;
  std::string precision;
  ServingJob job;
  const Chip* chip = nullptr;
  int chips = 0;
  double concurrency = 0;
  double output_tokens_per_s = 0;
  double ttft_ms = kUnknown;
  double tpot_ms = kUnknown;
  bool flagged = false;
};

using ServingRuns = std::vector<ServingRun>;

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
};

std::string_view name_of(double ServingConstants::*member);
const std::vector<FittedConstant>& fitted_serving_constants();

/// Answers as the `throughput` verb would: it is told nothing of the run's layout. Throws if it is infeasible.
Replica predict(const ServingRun& run, const ServingConstants& constants);
/// The constants that best explain these runs, with those that are assumed.
FigureMap fit_serving(const ServingRuns& runs);

}  // namespace flopcost::calibrate

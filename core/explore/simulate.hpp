#pragma once

#include <vector>

#include "plan/evaluate.hpp"

namespace flopcost {

inline constexpr int kMostDraws = 200'000;
inline constexpr double kMostDrawnCosts = 2e6;
/// A leader that wins a smaller share of the draws is too close to call.
inline constexpr double kClearWin = 0.8;

struct Odds {
  double p10 = kUnknown;
  double p50 = kUnknown;
  double p90 = kUnknown;
  double chance_cheapest = 0;
  double chance_late = kUnknown;
};

struct Simulation {
  int leader = -1;
  bool too_close = false;
  std::vector<Odds> options;
};

/// Draws every uncertain input while each option keeps the fleet and the booking that it chose.
Simulation simulate(const Scenario& scenario, const Workspace& workspace, int draws);

}  // namespace flopcost

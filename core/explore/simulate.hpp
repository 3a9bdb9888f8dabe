#pragma once

#include <vector>

#include "plan/evaluate.hpp"

namespace flopcost {

inline constexpr int kMostDraws = 200'000;
inline constexpr double kMostDrawnCosts = 2e6;

struct Odds {
  /// Percentiles of the present cost.
  double p10 = kUnknown;
  double p25 = kUnknown;
  double p50 = kUnknown;
  double p75 = kUnknown;
  double p90 = kUnknown;
  /// Whether the option's own figure is in the middle half of them.
  bool typical = false;
  double chance_cheapest = 0;
  /// In the decision's measure.
  double chance_wins = 0;
  double chance_late = kUnknown;
  double chance_over_budget = kUnknown;
  double p50_finish_day = kUnknown;
  double p90_finish_day = kUnknown;
};

enum class Grade : std::uint8_t { clear, probable, toss_up };

struct Simulation {
  /// The cheapest option, and whether it is too close to call.
  int leader = -1;
  bool too_close = false;
  /// The decision's winner, and how sure it is.
  int winner = -1;
  Grade grade = Grade::toss_up;
  std::vector<Odds> options;
};

/// Draws every uncertain input while each option keeps the fleet and the booking that it chose.
Simulation simulate(const Scenario& scenario, const Workspace& workspace, int draws);

}  // namespace flopcost

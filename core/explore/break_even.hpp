#pragma once

#include <vector>

#include "explore/stretches.hpp"

namespace flopcost {

struct Crossing {
  double value = 0;
  /// Whether the first of the two options is the cheaper above the value.
  bool first_wins_above = false;
};

struct BreakEven {
  std::vector<Stretch> stretches;
  /// In rising order. On a stepped curve, a crossing is the step at which the order changes.
  std::vector<Crossing> crossings;
  /// The crossing nearest the present value; failing any, where the two part after being equal.
  double value = kUnknown;
  /// Where there is neither: the one that is cheaper wherever both are priced, or `equal`, or `neither` if they never
  /// are.
  Lead throughout = Lead::neither;
};

/// Where the present costs of two options meet, over the input's whole range.
BreakEven break_even(const Scenario& scenario, const Workspace& workspace, const Lever& lever, std::size_t first,
                     std::size_t second);

}  // namespace flopcost

#pragma once

#include <vector>

#include "analysis/what_if.hpp"

namespace flopcost {

struct Crossing {
  double value = 0;
  /// Whether the first of the two options is the cheaper above the value.
  bool first_wins_above = false;
};

struct BreakEven {
  /// In rising order. On a stepped curve, a crossing is the step at which the order changes.
  std::vector<Crossing> crossings;
  /// Where there is none: the option that is cheaper wherever both are priced, or -1.
  int always_cheaper = -1;
  bool ever_compared = false;
};

/// Searches the input's whole range, most closely around `near`, which may be unknown.
BreakEven break_even(const Scenario& scenario, const Workbench& bench, const Lever& lever, std::size_t first,
                     std::size_t second, double near);
/// How far apart two values of an input are, as a ratio where both are positive.
double distance(double a, double b);

}  // namespace flopcost

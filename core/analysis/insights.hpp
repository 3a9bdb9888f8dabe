#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/break_even.hpp"

namespace flopcost {

/// A value at which `option` draws level with `against`.
struct Flip {
  std::string_view kind;
  std::size_t option = 0;
  std::size_t against = 0;
  Address input;
  double value = 0;
  double current = kUnknown;
  bool wins_above = false;
  /// How far off it is, in widths of the input's plausible range.
  double remoteness = 0;
  double usd_per_accelerator_hour = kUnknown;
  double runs = kUnknown;
  double months = kUnknown;
};

/// The benchmark that would settle a flip of speed.
struct Pilot {
  Flip flip;
  double nodes = 0;
  double hours = 0;
  double cost = 0;
};

struct Insights {
  /// Nearest first.
  std::vector<Flip> flips;
  std::optional<Pilot> pilot;
};

Insights find_insights(const Scenario& scenario, const Workbench& bench);

}  // namespace flopcost

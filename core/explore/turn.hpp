#pragma once

#include <optional>
#include <span>

#include "explore/stretches.hpp"

namespace flopcost {

/// The first option of a contest wins on one side of `value`, and at `value` itself.
struct Turn {
  double value = 0;
  bool wins_above = false;
  /// Where that win ends; unknown at the input's limit.
  double until = kUnknown;
  /// Where a band ends, on the other side of `value`, in which the lead is not settled; unknown if there is none.
  double unsettled_from = kUnknown;
};

/// The edge of the first option's longest win, on a side where it has lost before. `above` is the side on which it is
/// to win.
std::optional<Turn> find_turn(std::span<const Stretch> stretches, bool above);
/// Whether the first option wins nowhere, though it is compared somewhere.
bool never_wins(std::span<const Stretch> stretches);
/// The same stretches as the second option sees them.
std::vector<Stretch> mirrored(std::vector<Stretch> stretches);

}  // namespace flopcost

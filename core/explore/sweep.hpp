#pragma once

#include <span>
#include <vector>

#include "explore/crossings.hpp"
#include "explore/what_if.hpp"

namespace flopcost {

inline constexpr std::size_t kMostSteps = 2000;
inline constexpr std::size_t kMostMapCells = 10'000;

struct Sweep {
  std::vector<double> values;
  /// Present costs by option, then by value.
  std::vector<Curve> present;
  /// For each value that was added last.
  std::vector<int> cheapest;
  std::vector<int> winner;
};

/// Adds these values to a sweep, choosing every option's fleet afresh at each. `editor` holds the scenario, which may
/// have other changes already.
void extend(Sweep& sweep, const Scenario& scenario, Editor& editor, const Workspace& workspace, const Lever& lever,
            std::span<const double> values);
/// The crossings that end at or after the value of index `from`. Each is a value at which the two options tie, or the
/// first at which they have changed places.
std::vector<CurveCrossing> crossings_of(const Sweep& sweep, std::size_t from, const Scenario& scenario, Editor& editor,
                                        const Workspace& workspace, const Lever& lever);

}  // namespace flopcost

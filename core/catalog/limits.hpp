#pragma once

#include <vector>

#include "base/faults.hpp"
#include "catalog/architecture.hpp"

namespace flopcost {

// Limits that hold alike for what a catalogue lists and what a user types.
inline constexpr double kMostChipsInNode = 1024;
inline constexpr double kMostNodes = 1e6;
inline constexpr double kMostMonths = 240;
inline constexpr double kMostUsdPerNodeHour = 1e5;
inline constexpr double kMostUsdPerNode = 1e9;
inline constexpr double kMostModelSize = 1e6;

/// Fills in the sizes that follow from the others, and lists by key those that are missing or contradict one another.
std::vector<Fault> complete_architecture(Architecture& model);

}  // namespace flopcost

#pragma once

#include "analysis/evaluate.hpp"

namespace flopcost {

/// Chooses the cheapest way to meet a `capacity` or `inference` workload with this option.
Outcome size_standing(const Scenario& scenario, const Option& option, Speeds& speeds, Shock shock);

}  // namespace flopcost

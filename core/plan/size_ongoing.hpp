#pragma once

#include "plan/fleet.hpp"

namespace flopcost {

/// Chooses the cheapest way to meet a `capacity` or `inference` workload with this option. It plans for the whole
/// horizon: an early exit changes the price, but nobody knew of it.
Outcome size_ongoing(const Scenario& scenario, const Option& option, Allowed allowed, SpeedCache& speeds, Shock shock);

}  // namespace flopcost

#pragma once

#include <vector>

#include "plan/job_fleets.hpp"

namespace flopcost {

/// A chosen fleet may cost this many times the cheapest, so that rounding never buys a thousand nodes for a day.
inline constexpr double kCloseEnough = 1.02;

/// Prices the stated fleet, or chooses one: the smallest within 2% of the cheapest, or under a budget the fastest.
Outcome size_job(const Scenario& scenario, const Option& option, Allowed allowed, SpeedCache& speeds);
/// Fleets from a quarter to eight times the size of `around`, whether or not they are allowed.
std::vector<FleetPoint> fleet_curve(const Scenario& scenario, const Option& option, const Outcome& around,
                                    SpeedCache& speeds);
/// The smallest fleet that the model fits on, or zero.
double fewest_nodes_that_fit(const Scenario& scenario, const Option& option, SpeedCache& speeds);

}  // namespace flopcost

#pragma once

#include <vector>

#include "analysis/evaluate.hpp"

namespace flopcost {

/// A job on one size of fleet.
struct FleetPoint {
  Fleet fleet;
  /// False if the model does not fit in the fleet's memory.
  bool fits = false;
  /// Within the deadline and the budget.
  bool allowed = false;
  double elapsed_hours = kUnlimited;
  Cost cost;
  /// What the budget must cover: the bill, or the whole purchase where the fleet is chosen in order to be bought.
  double cash = kUnknown;
};

/// Prices the stated fleet, or chooses one: the smallest within 2% of the cheapest, or under a budget the fastest.
Outcome size_job(const Scenario& scenario, const Option& option, Speeds& speeds);
/// Fleets from a quarter to eight times the size of `around`, whether or not they are allowed.
std::vector<FleetPoint> fleet_curve(const Scenario& scenario, const Option& option, const Outcome& around,
                                    Speeds& speeds);
/// The smallest fleet that the model fits on, or zero.
double fewest_nodes_that_fit(const Scenario& scenario, const Option& option, Speeds& speeds);
/// The performance model's figures for a fleet whose size is decided.
JobSpeed job_speed(const Workload& workload, const Option& member, double nodes, Speeds& speeds);

}  // namespace flopcost

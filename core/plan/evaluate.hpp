#pragma once

#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

/// Chooses the fleet for one option of a resolved scenario, among those that the constraints allow.
Outcome evaluate_option(const Scenario& scenario, const Option& option, const Workspace& workspace, Shock shock = {});
std::vector<Outcome> evaluate(const Scenario& scenario, const Workspace& workspace, Shock shock = {});

/// The plan of a fleet that was chosen before, for the work as it is now.
Plan plan_for(const Workload& workload, const Option& option, const Fleet& fleet, double demand_scale = 1);
/// Its cost, where the first term or block was signed before the shock.
Cost price_fleet(const Scenario& scenario, const Option& option, const Fleet& fleet, Ledger& ledger, Shock shock = {});
/// The same machines, at the speed that they reach on the work as it is now.
Fleet refit(const Workload& workload, const Option& option, Fleet fleet, SpeedCache& speeds);

}  // namespace flopcost

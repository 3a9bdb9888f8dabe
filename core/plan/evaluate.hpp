#pragma once

#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

/// What a source lacks, or the constraint that it breaks.
std::optional<Reason> why_unusable(const Owner& source, const Catalog& catalog);
/// For the user's own speed, in tokens a second on each chip.
std::optional<Reason> why_beyond_peak(const Workload& workload, const Source& source, double rate);
/// What a source's price holds only on.
std::optional<Reason> condition_on(const Source& source);

/// Chooses the fleet for one option of a resolved scenario, among those that the constraints allow.
Outcome evaluate_option(const Scenario& scenario, const Option& option, const Workspace& workspace, Shock shock = {});
std::vector<Outcome> evaluate(const Scenario& scenario, const Workspace& workspace, Shock shock = {});

/// The plan of a fleet that was chosen before, for the work as it is now.
Plan plan_for(const Workload& workload, const Option& option, const Fleet& fleet, double demand_scale = 1);
/// Its cost, where the first term or block was signed before the shock. A plan's later orders are planned again.
Cost price_fleet(const Scenario& scenario, const Option& option, const Fleet& fleet, Ledger& ledger, Shock shock = {});
/// The same machines, at the speed that they reach on the work as it is now.
Fleet refit(const Scenario& scenario, const Option& option, Fleet fleet, const Workspace& workspace);

}  // namespace flopcost

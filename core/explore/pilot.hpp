#pragma once

#include "explore/insights.hpp"

namespace flopcost {

/// Empty unless the flip's speed is an estimate that could plausibly be so far out, on nodes that can be rented.
std::optional<Pilot> pilot_for(const Scenario& scenario, const Workspace& workspace, const Flip& flip,
                               const Outcome& outcome);

}  // namespace flopcost

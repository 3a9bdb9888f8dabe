#pragma once

#include "cost/ledger.hpp"
#include "cost/rents.hpp"
#include "workload/demand.hpp"
#include "workload/job.hpp"

namespace flopcost {

/// The user's figure, or else the one for a fleet of this size.
Rate<Unit::node> fabric_rate(const Option& option, double nodes);
double staff_for(const Option& option, double nodes);

/// A job's share of the lifetime cost of `nodes` of the plan's fleet.
void price_owned_job(const Workload& workload, const Option& option, const JobPlan& plan, double nodes, Ledger& ledger);
void price_owned_standing(const Workload& workload, const Option& option, const Load& load, double end,
                          const Rents& rents, Ledger& ledger);

}  // namespace flopcost

#pragma once

#include "cost/ledger.hpp"
#include "cost/rents.hpp"
#include "workload/demand.hpp"
#include "workload/job.hpp"

namespace flopcost {

/// What a capacity block bills for this many hours: whole days up to 14, then whole weeks.
double booked_hours(const Option& option, double hours);
/// The hourly price for a fleet of this size.
Rate<Unit::node_hour> hourly_rate(const Option& option, double nodes);
/// Those of a spot fleet that are rented on demand.
double on_demand_nodes(const Option& option, double nodes);

/// `nodes` of the plan's fleet. A block is booked for at least `booking` hours.
void price_cloud_job(const Workload& workload, const Option& option, const JobPlan& plan, double nodes, double booking,
                     Ledger& ledger);
void price_cloud_standing(const Workload& workload, const Option& option, const Load& load, double end,
                          const Rents& rents, Ledger& ledger);

}  // namespace flopcost

#pragma once

#include <array>

#include "cost/ledger.hpp"
#include "cost/rents.hpp"
#include "workload/capability.hpp"
#include "workload/job.hpp"

namespace flopcost {

/// What was decided for an option. A simulation keeps this while the world around it changes.
struct Fleet {
  /// For a job, the whole fleet. For standing work, the most nodes ever in use.
  double nodes = 0;
  /// The fixed part.
  double base_nodes = 0;
  double booked_hours = 0;
  JobSpeed speed;
  /// Of the base and of the burst; an option that is no hybrid has the same in both.
  std::array<Capability, 2> capability;
};

/// The member whose speed and interruptions a job takes: a hybrid's burst, unless the base is the whole fleet.
const Option& pace_setter(const Option& option, const Fleet& fleet);
/// The nodes of a hybrid's part, or of the whole option.
double nodes_of(const Option& option, const Option& member, const Fleet& fleet);
JobPlan plan_for(const Workload& workload, const Option& option, const Fleet& fleet);
void price_job(const Workload& workload, const Option& option, const Fleet& fleet, const JobPlan& plan, Ledger& ledger);

Split split_for(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand);
void price_hybrid(const Workload& workload, const Option& hybrid, const Split& split, double end, const Rents& rents,
                  Ledger& ledger);
void price_standing(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand,
                    const Rents& rents, Ledger& ledger);

}  // namespace flopcost

#pragma once

#include "plan/capability.hpp"
#include "plan/demand.hpp"

namespace flopcost {

/// The nodes of each kind that one level of demand keeps busy.
struct BusyNodes {
  double base = 0;
  double burst = 0;
};

/// Shares demand between a fleet's parts: it fills the base first, and what is left bursts.
class BurstSplit {
 public:
  BurstSplit(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand);

  [[nodiscard]] BusyNodes busy_at(double demand) const;
  [[nodiscard]] double base_nodes() const { return base_nodes_; }

 private:
  NodeGroup base_;
  NodeGroup burst_;
  double base_nodes_;
};

/// Ongoing work is many small jobs, so an interruption holds up only the node that it strikes.
double ongoing_goodput(const Downtime& downtime);

/// A period for each year, or for each month of growth, until the work ends.
Plan plan_ongoing(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand);

}  // namespace flopcost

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
class Dispatcher {
 public:
  Dispatcher(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand);

  [[nodiscard]] BusyNodes busy_at(double demand) const;
  [[nodiscard]] double base_nodes() const { return base_nodes_; }

 private:
  NodeGroup base_;
  NodeGroup burst_;
  double base_nodes_;
};

/// A period for each year, until the work ends.
Plan plan_ongoing(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand);

}  // namespace flopcost

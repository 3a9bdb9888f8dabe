#pragma once

#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

/// Nodes are put to work in groups of so many, each meeting so much demand.
struct NodeGroup {
  double nodes = 1;
  double work = 0;

  [[nodiscard]] double nodes_for(double demand) const { return demand > 0 ? nodes * round_up(demand / work) : 0; }
};

/// Smallest first. Empty if the source cannot do the work at all, for the reason that `why_incapable` gives.
std::vector<Capability> capabilities(const Workload& workload, const Source& source, SpeedCache& speeds);
Reason why_incapable(const Workload& workload, const Source& source, SpeedCache& speeds);
/// The capability's estimate, after the user's own figures.
double chip_rate(const Source& source, const Capability& capability);
/// The same for its whole nodes, less the headroom.
NodeGroup node_group(const Workload& workload, const Source& source, const Capability& capability);

ServingJob serving_job(const Workload& workload, const Source& source);
/// The fewest chips that hold the weights and one request; unknown for a measured rate or if none do.
double fewest_chips_for(const Workload& workload, const Source& source);

}  // namespace flopcost

#pragma once

#include <vector>

#include "workload/demand.hpp"
#include "workload/speeds.hpp"

namespace flopcost {

/// One way to put an option's nodes to a standing workload, as the performance model sees it.
struct Capability {
  double nodes = 1;
  /// The demand's accelerators that one chip replaces, or the output tokens a second of these nodes.
  double estimate = kUnknown;
  Replica replica;
  double replicas = 0;
};

/// Empty if the option cannot do the work at all.
std::vector<Capability> capabilities(const Workload& workload, const Option& option, Speeds& speeds);
/// The same after the user's own figures and the headroom.
Supply supply_of(const Workload& workload, const Option& option, const Capability& capability);
double work_ratio(const Option& option, const Capability& capability);
/// Output tokens a second on each chip at full load.
double serving_rate(const Option& option, const Capability& capability);

ServingJob serving_job(const Workload& workload, const Option& option);
int most_nodes_in_replica(const Option& option);

}  // namespace flopcost

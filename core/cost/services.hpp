#pragma once

#include "cost/ledger.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// A cloud fleet over one period.
struct Usage {
  When when;
  /// Those that are billed, and those that do work.
  double node_hours = 0;
  double busy_node_hours = 0;
  double peak_nodes = 0;
  /// This fleet's part of the option's work, and this period's part of the whole.
  double work_share = 1;
  double time_share = 1;
  double checkpoint_gb = 0;
};

/// The support plan on a sum that is spent evenly over the period.
void add_support(const Option& option, double spend, When when, Ledger& ledger);
/// Storage, traffic, monitoring, the support plan on all since `bill_start`, and licences.
void add_cloud_services(const Workload& workload, const Option& option, const Usage& usage,
                        const Ledger::Mark& bill_start, Ledger& ledger);

}  // namespace flopcost

#pragma once

#include "performance/goodput.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// What the performance model says of a training job on one fleet, before the user's own figures.
struct JobSpeed {
  double estimate = kUnknown;
  double at_peak = kUnknown;
  double checkpoint_bytes = 0;
};

/// How long a job keeps a fleet busy.
struct JobPlan {
  double nodes = 0;
  /// Work alone; with overheads and interruptions; and with set-up too.
  double useful_hours = 0;
  double hours = 0;
  double elapsed_hours = 0;
  Goodput goodput;
  double checkpoint_minutes = 0;
  double stored_checkpoint_gb = 0;
};

TrainingJob training_job(const Workload& workload, const Option& option);
/// Tokens a second on each chip: the user's measurement, their MFU, or the estimate.
double steady_rate(const Option& option, const JobSpeed& speed);
/// `dependable_nodes` of the fleet are not spot, whatever the option is.
JobPlan plan_job(const Workload& workload, const Option& option, double nodes, double dependable_nodes,
                 const JobSpeed& speed);
/// The lead and porting time that the user has stated.
double hours_before_start(const Option& option);
bool meets_deadline(const Workload& workload, const Option& option, const JobPlan& plan);

}  // namespace flopcost

#pragma once

#include "performance/training/goodput.hpp"
#include "plan/schedule.hpp"

namespace flopcost {

/// How long a job keeps a fleet busy.
struct JobTime {
  /// Work alone; with overheads and interruptions; and with set-up too.
  Hours useful;
  Hours running;
  Hours elapsed;
  Goodput goodput;
  Minutes checkpoint;
};

/// The part of a job's speed that does not depend on the size of the fleet.
class JobScaling {
 public:
  JobScaling(const Workload& workload, const Source& source, SpeedCache& speeds);

  /// Empty if the model does not fit.
  [[nodiscard]] std::optional<JobFit> on(double nodes) const;
  /// The same at a speed that no fleet of these sizes beats, or no fleet at all.
  [[nodiscard]] std::optional<JobFit> at_best(double fewest_nodes, double most_nodes) const;
  [[nodiscard]] JobFit at_best() const;
  /// No smaller fleet could hold the training state.
  [[nodiscard]] double nodes_for_memory() const { return nodes_for_memory_; }

 private:
  [[nodiscard]] std::optional<JobFit> at(double estimate) const;

  JobFit fit_;
  double nodes_for_memory_ = 1;
  /// Null where the user's own figure replaces the estimate.
  SpeedCache::Scaling* scaling_ = nullptr;
};

TrainingJob training_job(const Workload& workload, const Source& source);
/// Tokens a second on each chip: the user's measurement, their MFU, or the estimate.
double steady_rate(const Source& source, const JobFit& fit);
/// The source whose speed and interruptions a job takes: a hybrid's burst, unless the base is the whole fleet.
const Source& leading_source(const Option& option, const Fleet& fleet);
/// `dependable_nodes` of the fleet are not spot, whatever the source is.
JobTime job_time(const Workload& workload, const Source& source, double nodes, double dependable_nodes,
                 const JobFit& fit);
JobTime job_time(const Workload& workload, const Option& option, const Fleet& fleet, bool rounded = true);
/// Unknown if there is none.
Money budget_of(const Workload& workload);

/// One period for each part of the fleet. Unless `rounded`, it rounds nothing up, and so bounds the plans near it.
Plan plan_job(const Workload& workload, const Option& option, const Fleet& fleet, const JobTime& time,
              bool rounded = true);
/// A plain option held for so long with nothing lost, and with no data.
Plan plan_booking(const Option& option, double nodes, Hours time);

}  // namespace flopcost

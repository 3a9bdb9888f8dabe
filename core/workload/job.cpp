#include "workload/job.hpp"

#include <algorithm>

namespace flopcost {
namespace {

/// Stopping every chip and agreeing on what was saved takes this long, however little there is to write.
constexpr double kShortestCheckpointMinutes = 0.25;

double minutes_between_interruptions(const Option& option, double nodes, double dependable_nodes) {
  if (known(option.hours_between_interruptions)) return option.hours_between_interruptions * kMinutesPerHour;
  const double rate = option.interruptions_per_node_day;
  const double dependable_rate = std::min(rate, option.machine.failures_per_node_day);
  const double per_day = (nodes - dependable_nodes) * rate + dependable_nodes * dependable_rate;
  return per_day > 0 ? kHoursPerDay * kMinutesPerHour / per_day : kUnlimited;
}

double stated_or_zero(const Input& input) { return input.stated ? known_or(input, 0) : 0; }

}  // namespace

TrainingJob training_job(const Workload& workload, const Option& option) {
  const auto pinned = [](const Input& input) { return static_cast<int>(known_or(input, 0)); };
  return {.model = workload.architecture,
          .seq_len = workload.seq_len,
          .global_batch_seqs = workload.global_batch_seqs,
          .flexible_batch = !workload.global_batch_seqs.stated,
          .precision = option.precision.get(),
          .stack = option.stack.get(),
          .method = workload.method.get(),
          .lora_rank = pinned(workload.lora_rank),
          .pinned = {.tensor = pinned(option.tensor_parallel),
                     .pipeline = pinned(option.pipeline_parallel),
                     .context = pinned(option.context_parallel),
                     .expert = pinned(option.expert_parallel),
                     .micro_batch = pinned(option.micro_batch),
                     .sharding = option.sharding.get(),
                     .recompute = option.recompute.get()}};
}

double steady_rate(const Option& option, const JobSpeed& speed) {
  if (known(option.tokens_per_s_per_accelerator)) return option.tokens_per_s_per_accelerator;
  if (known(option.mfu)) return option.mfu * speed.at_peak;
  return speed.estimate * option.speed_factor;
}

JobPlan plan_job(const Workload& workload, const Option& option, double nodes, double dependable_nodes,
                 const JobSpeed& speed) {
  JobPlan plan{.nodes = nodes, .checkpoint_minutes = option.checkpoint_minutes};
  double efficiency = option.scaling_efficiency;
  if (workload.is(WorkloadKind::training)) {
    plan.useful_hours =
        workload.tokens / (steady_rate(option, speed) * nodes * option.accelerators_per_node * kSecondsPerHour);
    efficiency = 1 - workload.overhead_share;
    plan.stored_checkpoint_gb = known_or(option.checkpoints_kept, 0) * speed.checkpoint_bytes / kBytesPerBilledGb;
    const double write_seconds = speed.checkpoint_bytes / (1e9 * option.checkpoint_gb_per_s_per_node * nodes);
    if (!known(plan.checkpoint_minutes))
      plan.checkpoint_minutes = std::max(kShortestCheckpointMinutes, write_seconds / 60);
  } else {
    plan.useful_hours = known_or(workload.hours, workload.steps / option.steps_per_second / kSecondsPerHour);
  }
  plan.goodput = best_goodput({.mean_between = minutes_between_interruptions(option, nodes, dependable_nodes),
                               .checkpoint = plan.checkpoint_minutes,
                               .restart = option.restart_minutes,
                               .wait = option.wait_minutes});
  plan.hours = plan.useful_hours / efficiency / plan.goodput.share;
  plan.elapsed_hours = plan.hours + option.setup_hours;
  return plan;
}

double hours_before_start(const Option& option) {
  double hours = 0;
  for (const Option& member : option.members()) {
    // Porting goes on while the hardware is on its way.
    hours = std::max({hours, stated_or_zero(member.lead_months) * kHoursPerMonth,
                      stated_or_zero(member.porting_days) * kHoursPerDay});
  }
  return hours;
}

bool meets_deadline(const Workload& workload, const Option& option, const JobPlan& plan) {
  return !(hours_before_start(option) + plan.elapsed_hours > workload.deadline_days * kHoursPerDay * (1 + 1e-12));
}

}  // namespace flopcost

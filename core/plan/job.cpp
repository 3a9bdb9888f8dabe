#include "plan/job.hpp"

#include <algorithm>

#include "plan/fleet_limits.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

/// Stopping every chip and agreeing on what was saved takes this long, however little there is to write.
constexpr Minutes kShortestCheckpoint{0.25};
/// The least that any layout keeps of the usual 16 bytes for each parameter.
constexpr double kCompactState = 10.0 / 16;

Minutes between_interruptions(const Downtime& downtime, double nodes, double dependable_nodes) {
  if (known(downtime.hours_between_interruptions)) return to_minutes(downtime.hours_between_interruptions);
  const double rate = downtime.interruptions_per_node_day;
  const double dependable_rate = std::min(rate, downtime.failures_per_node_day);
  const double per_day = (nodes - dependable_nodes) * rate + dependable_nodes * dependable_rate;
  return per_day > 0 ? to_minutes(to_hours(Days(1))) / per_day : Minutes(kUnlimited);
}

Pool& add_pool(const Source& source, double nodes, Hours booked, const JobTime& time, bool rounded, Plan& plan) {
  Pool& pool = plan.pools.emplace_back(&source, part_of(*plan.option, source));
  Hours held = time.elapsed;
  if (const auto* block = source.as<Block>())
    held = pool.booking = held <= booked * (1 + 1e-12) ? booked : rounded ? booked_hours(*block, held) : held;
  const double utilization = source.is<Fixed>() ? known_or(source.as<Fixed>()->utilization, 1) : 1;
  const Hours working = time.running * time.goodput.share;
  pool.job = {working, time.running - working, time.elapsed - time.running, time.elapsed, held / utilization};
  pool.planned = to_months(held);
  pool.periods.emplace_back(Period{When::until(pool.planned), nodes, Nodes(nodes) * time.elapsed});
  pool.rounded = rounded;
  plan.end = to_months(time.elapsed);
  return pool;
}

}  // namespace

JobScaling::JobScaling(const Workload& workload, const Source& source, SpeedCache& speeds) {
  if (!workload.is<Training>()) return;
  const TrainingJob job = training_job(workload, source);
  const Chip& chip = source.chip();
  fit_.checkpoint = Bytes(checkpoint_bytes(job));
  if (known(chip.bf16_tflops)) fit_.at_peak = tokens_per_s_at_peak(job, chip);
  if (source.speed.estimated() && can_estimate(chip))
    scaling_ = &speeds.training(job, source.node.shape, source.speed.training);
  const double node_bytes = chip.memory_gb * 1e9 * source.node.accelerators_per_node;
  const double usual = known_or(training_state_bytes(job) / node_bytes, 1);
  // The layout search knows what fits. A measured speed gets room for the usual state, where that much can be had.
  nodes_for_memory_ = scaling_ != nullptr
                          ? round_up(least_state_bytes(job) / node_bytes)
                          : std::clamp(most_nodes(source), round_up(usual * kCompactState), round_up(usual));
}

std::optional<JobFit> JobScaling::at(double estimate) const {
  JobFit fit = fit_;
  fit.estimate = estimate;
  return estimate > 0 ? std::optional(fit) : std::nullopt;
}

std::optional<JobFit> JobScaling::on(double nodes) const {
  if (scaling_ == nullptr) return fit_;
  const TrainingEstimate* estimate = scaling_->on(nodes);
  return at(estimate != nullptr ? estimate->tokens_per_s_per_chip : 0);
}

std::optional<JobFit> JobScaling::at_best(double fewest_nodes, double most_nodes) const {
  return scaling_ != nullptr ? at(scaling_->bound(fewest_nodes, most_nodes)) : fit_;
}

JobFit JobScaling::at_best() const { return scaling_ != nullptr ? at(scaling_->ceiling()).value_or(fit_) : fit_; }

TrainingJob training_job(const Workload& workload, const Source& source) {
  const SpeedInputs& speed = source.speed;
  const auto pinned = [](const Number& input) { return static_cast<int>(known_or(input, 0)); };
  TrainingJob job = stated_job(workload, speed.precision.get(), speed.stack.get());
  job.pinned = {.tensor = pinned(speed.tensor_parallel),
                .pipeline = pinned(speed.pipeline_parallel),
                .context = pinned(speed.context_parallel),
                .expert = pinned(speed.expert_parallel),
                .micro_batch = pinned(speed.micro_batch),
                .sharding = speed.sharding.get(),
                .recompute = speed.recompute.get()};
  return job;
}

double steady_rate(const Source& source, const JobFit& fit) {
  return std::visit(Cases{[](Measured speed) { return speed.rate; }, [&](AtMfu mfu) { return mfu.share * fit.at_peak; },
                          [&](Estimated speed) { return fit.estimate * speed.factor; }},
                    source.speed.get());
}

const Source& leading_source(const Option& option, const Fleet& fleet) {
  return fleet.base_nodes >= fleet.nodes ? option.base() : option.burst();
}

JobTime job_time(const Workload& workload, const Source& source, double nodes, double dependable_nodes,
                 const JobFit& fit) {
  const Downtime& downtime = source.downtime;
  JobTime time{.checkpoint = downtime.checkpoint_minutes};
  double efficiency = source.speed.scaling_efficiency;
  if (const auto* training = workload.as<Training>()) {
    const double chips = nodes * source.node.accelerators_per_node;
    time.useful = Hours(training_tokens(*training) / (steady_rate(source, fit) * chips * kSecondsPerHour));
    efficiency = 1 - training->overhead_share;
    const Minutes writing(fit.checkpoint / Bytes(1e9 * downtime.checkpoint_gb_per_s_per_node * nodes) / 60);
    time.checkpoint = downtime.checkpoint_minutes.or_else(std::max(kShortestCheckpoint, writing));
  } else {
    const Run& run = *workload.as<Run>();
    time.useful = run.hours.or_else(Hours(run.steps / steady_rate(source, fit) / kSecondsPerHour));
  }
  const Interruptions interruptions{.mean_between = between_interruptions(downtime, nodes, dependable_nodes).value(),
                                    .checkpoint = time.checkpoint.value(),
                                    .restart = downtime.restart_minutes.value,
                                    .wait = downtime.wait_minutes.value};
  time.goodput =
      downtime.elastic.on() && nodes > 1 ? elastic_goodput(interruptions, nodes) : best_goodput(interruptions);
  time.running = time.useful / efficiency / time.goodput.share;
  time.elapsed = time.running + downtime.setup_hours;
  return time;
}

JobTime job_time(const Workload& workload, const Option& option, const Fleet& fleet, bool rounded) {
  const Source& source = leading_source(option, fleet);
  const double dependable = fleet.base_nodes + on_demand_nodes(source, fleet.nodes - fleet.base_nodes, rounded);
  return job_time(workload, source, fleet.nodes, source.is<Spot>() ? dependable : 0, fleet.job());
}

Money budget_of(const Workload& workload) {
  return workload.is<Training>() ? Money(workload.as<Training>()->budget_usd) : Money(kUnknown);
}

Plan plan_job(const Workload& workload, const Option& option, const Fleet& fleet, const JobTime& time, bool rounded) {
  Plan plan(option);
  for (const Source& source : option.sources()) {
    const double nodes = fleet.nodes_of(option, source);
    if (nodes == 0) continue;
    Pool& pool = add_pool(source, nodes, fleet.job().booked, time, rounded, plan);
    const double checkpoints = source.is<Rental>() ? known_or(source.as<Rental>()->services.checkpoints_kept, 0) : 0;
    pool.data = {workload.data_gb + to_gb(fleet.job().checkpoint * checkpoints), workload.egress_gb,
                 nodes / fleet.nodes};
    if (const auto* training = workload.as<Training>()) pool.ports_shared_by = training->runs;
  }
  plan.finish = waits_of(option, fleet).all + time.elapsed;
  if (const Rate<Days>& delay = workload.as<Job>()->delay_usd_per_day; delay.value > 0) plan.delay_rate = &delay;
  return plan;
}

Plan plan_booking(const Option& option, double nodes, Hours time) {
  Plan plan(option);
  add_pool(option.base(), nodes, Hours(0), {.useful = time, .running = time, .elapsed = time}, true, plan).data.share =
      0;
  return plan;
}

}  // namespace flopcost

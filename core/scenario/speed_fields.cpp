#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "scenario/field.hpp"

namespace flopcost {
namespace {

using O = Option;
using C = const Context&;

bool other_chip(C c) { return c.option->machine.chip != c.workload().demand_chip; }
bool not_measured(C c) { return !c.option->tokens_per_s_per_accelerator.stated; }
bool estimated(C c) {
  if (c.workload().is(WorkloadKind::capacity)) return other_chip(c) && !c.option->work_ratio.stated;
  return not_measured(c) && !c.option->mfu.stated;
}
bool laid_out(C c) { return c.workload().is(WorkloadKind::training) && estimated(c); }
bool cannot_estimate(C c) { return !can_estimate(*c.option->machine.chip); }
bool interruptible(C c) { return c.workload().job() || c.option->by_the_hour(); }

Input as_in_workload(const Input& input) { return derived(known_or(input, 0)); }

/// The catalogue lists the share of instances reclaimed in a month; a steady hazard that loses that share is assumed.
Input reclaims_per_node_day(C c) {
  const Figure* band = c.own_service(join({"reclaim/", lower_case(c.option->instance.value)}));
  const double share = band != nullptr ? band->value : c.assumed("reclaim_share_per_month", 0.3).value;
  return plainly(-std::log1p(-std::clamp(share, 0.0, 0.99)) * kHoursPerDay / kHoursPerMonth);
}

/// Over a standing workload failures cost every option alike, so only spot's reclaims count there.
Input interruptions(C c) {
  const Input failures = c.workload().job() ? c.listed("failure/any", c.node_scale()) : plainly(0);
  if (!c.option->rents(Purchase::spot)) return failures;
  return spread(plainly(failures + reclaims_per_node_day(c)), 0.4, 4);
}

void add_layout_fields(FieldTable& t) {
  t.group("Layout", kTraining);
  const auto degree = [&](Place place, std::string_view key, std::string_view label, std::string_view help) {
    t.add(std::move(place), key, label, help)
        .whole("", 1, 4096)
        .usual(1, 16)
        .when(laid_out)
        .empty("chosen for you")
        .relayout();
  };
  degree(at<&O::tensor_parallel>(), "tensor_parallel", "Tensor parallelism", "Chips that share each matrix.");
  degree(at<&O::pipeline_parallel>(), "pipeline_parallel", "Pipeline stages",
         "Groups of chips that each hold some of the layers.");
  degree(at<&O::context_parallel>(), "context_parallel", "Context parallelism", "Chips that share each sequence.");
  degree(at<&O::expert_parallel>(), "expert_parallel", "Expert parallelism", "Chips that the experts are spread over.");
  degree(at<&O::micro_batch>(), "micro_batch", "Micro-batch", "Sequences that a chip works on at once.");
  t.add(at<&O::sharding>(), "sharding", "Sharding",
        "What data-parallel replicas divide among them: nothing, the optimiser, or all.")
      .choice(kShardingNames)
      .when(laid_out)
      .starts(0)
      .relayout();
  t.add(at<&O::recompute>(), "recompute", "Recomputation", "Activations that are worked out again, to save memory.")
      .choice(kRecomputeNames)
      .when(laid_out)
      .starts(0)
      .relayout();
}

void add_interruption_fields(FieldTable& t) {
  t.group("Idle time and interruptions");
  t.add(at<&O::setup_hours>(), "setup_hours", "Set-up and debugging",
        "Hours that the fleet is paid for before useful work starts.")
      .in(kJobs)
      .number("hours", 0, 1e4)
      .usual(0, 72)
      .typical(4);
  t.add(at<&O::hours_between_interruptions>(), "hours_between_interruptions", "Time between interruptions",
        "For the whole job, in place of a rate for each node: reclaims often come together. Twice a day is 12 hours.")
      .in(kJobs)
      .number("hours", 0.01, 1e7)
      .usual(1, 500)
      .empty("from the rate for each node")
      .drives();
  t.add(at<&O::interruptions_per_node_day>(), "interruptions_per_node_day", "Interruptions",
        "Failures and spot reclaims. Each one stops the whole job.")
      .number("per node-day", 0, 100)
      .usual(0, 0.5)
      .when([](C c) { return interruptible(c) && !c.option->hours_between_interruptions.stated; })
      .typical_from(interruptions);
  t.add(at<&O::checkpoint_minutes>(), "checkpoint_minutes", "Checkpoint time",
        "How long saving the state holds up the work.")
      .number("minutes", 0, 1440)
      .usual(0, 15)
      .when(interruptible)
      .empty("from the model's size")
      .typical_from(
          [](C c) { return c.workload().is(WorkloadKind::training) ? Input{} : c.assumed("checkpoint_minutes", 2); });
  t.add(at<&O::checkpoint_gb_per_s_per_node>(), "checkpoint_gb_per_s_per_node", "Checkpoint speed",
        "How fast each node writes.")
      .in(kTraining)
      .number("GB/s", 0.001, 1000)
      .usual(0.1, 5)
      .when([](C c) { return !known(c.option->checkpoint_minutes); })
      .assume(0.5);
  t.add(at<&O::restart_minutes>(), "restart_minutes", "Restart time", "From having nodes again to working again.")
      .number("minutes", 0, 1e4)
      .usual(0, 60)
      .when(interruptible)
      .typical(15);
  t.add(at<&O::wait_minutes>(), "wait_minutes", "Wait for a replacement", "The other nodes are paid for meanwhile.")
      .number("minutes", 0, 1e5)
      .usual(0, 240)
      .when(interruptible)
      .typical_from([](C c) {
        return c.option->rents(Purchase::spot) ? c.assumed("spot_wait_minutes", 30) : c.assumed("wait_minutes", 10);
      });
}

}  // namespace

void add_speed_fields(FieldTable& t) {
  t.group("Speed", kTraining | kInference);
  t.add(at<&O::steps_per_second>(), "steps_per_second", "Steps a second", "Measured on this option's whole fleet.")
      .in(kRun)
      .number("steps a second", 1e-6, 1e9)
      .usual(0.05, 20)
      .when([](C c) { return c.workload().steps.stated; })
      .required()
      .drives();
  t.add(at<&O::scaling_efficiency>(), "scaling_efficiency", "Scaling efficiency",
        "Lower it if your hours or steps were worked out from a smaller fleet.")
      .in(kRun)
      .share(0.01, 1)
      .usual(0.5, 1)
      .starts(1);
  t.add(at<&O::tokens_per_s_per_accelerator>(), "tokens_per_s_per_accelerator", "Measured speed",
        "Your own steady rate, which replaces the estimate at any fleet size. For serving, count output tokens; "
        "a CPU instance counts as one accelerator.")
      .number("tokens/s per chip", 0.001, 1e8)
      .usual(50, 20'000)
      .empty("estimated")
      .required(cannot_estimate)
      .drives();
  t.add(at<&O::mfu>(), "mfu", "Model FLOPs utilisation (MFU)",
        "The share of the chip's peak arithmetic that goes to the model.")
      .in(kTraining)
      .share(0.001, 1)
      .usual(0.1, 0.7)
      .when(not_measured)
      .empty("estimated")
      .drives();
  t.add(at<&O::work_ratio>(), "work_ratio", "Work per chip",
        "How many of the demand's accelerators one of these replaces.")
      .in(kCapacity)
      .number("times", 0.001, 1000)
      .usual(0.2, 4)
      .empty("from the reference model")
      .from([](C c) { return other_chip(c) ? Input{} : plainly(1); })
      .required([](C c) { return cannot_estimate(c) || !can_estimate(*c.workload().demand_chip); });
  t.add(at<&O::precision>(), "precision", "Its precision", "This option's own number format.")
      .choice(kPrecisionNames)
      .when(not_measured)
      .from([](C c) { return as_in_workload(c.workload().precision); })
      .relayout();
  t.add(at<&O::stack>(), "stack", "Its software tuning",
        "A competent team's own software, or as tuned as the vendor's benchmark.")
      .in(kTraining)
      .choice(kStackNames)
      .when(estimated)
      .from([](C c) { return as_in_workload(c.workload().stack); })
      .relayout();
  t.add(at<&O::speed_factor>(), "speed_factor", "Speed against the estimate",
        "1 is the estimate. Its range is as wide as the evidence is thin.")
      .in(kTraining | kStanding)
      .number("times", 0.01, 100)
      .usual(0.5, 2)
      .when(estimated)
      .starts(1);
  add_layout_fields(t);
  add_interruption_fields(t);
}

}  // namespace flopcost

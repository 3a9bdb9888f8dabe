#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "scenario/field.hpp"
#include "scenario/proportion.hpp"

namespace flopcost {
namespace {

using C = const Context&;

bool other_chip(C c) { return c.has<Portfolio>() || c.source().node.chip != c.get<Capacity>().chip; }
bool not_measured(C c) { return !c.get<SpeedInputs>().tokens_per_s_per_accelerator.stated; }
bool estimated(C c) {
  if (c.has<Capacity>()) return other_chip(c) && !c.get<SpeedInputs>().work_ratio.stated;
  return not_measured(c) && !c.get<SpeedInputs>().mfu.stated;
}
bool laid_out(C c) { return c.has<Training>() && estimated(c); }
bool cannot_estimate(C c) { return !can_estimate(c.source().chip()); }
bool interruptible(C c) { return c.has<Job>() || c.has<Hourly>(); }

Number as_in_workload(const Input& input) { return derived(known_or(input.value, 0)); }

std::string speed_of_chip(const Source& source) { return "speed/" + source.chip().id; }

/// The catalogue lists the share of instances reclaimed in a month; a steady hazard that loses that share is assumed.
Number reclaims_per_node_day(C c) {
  const Figure* band = c.own_service(join({"reclaim/", lower_case(c.get<Rental>().instance.value)}));
  const double share = band != nullptr ? band->value : c.assumed("reclaim_share_per_month", 0.3).value;
  return constant(-std::log1p(-std::clamp(share, 0.0, 0.99)) * kHoursPerDay / kHoursPerMonth);
}

/// Over a standing workload failures cost every option alike, so only spot's reclaims count there.
Number interruptions(C c) {
  const Number failures = c.has<Job>() ? c.listed("failure/any", c.node_scale()) : constant(0);
  if (!c.has<Spot>()) return failures;
  return with_range(constant(failures + reclaims_per_node_day(c)), 0.4, 4);
}

void add_layout_fields(FieldTable& t) {
  t.group<Training>("Layout");
  const auto degree = [&](Place place, std::string_view key, std::string_view label, std::string_view help) {
    t.add(place, key, label, help)
        .whole("", 1, 4096)
        .usual(1, 16)
        .when(laid_out)
        .empty_means("chosen for you")
        .changes_layout();
  };
  degree(at<&SpeedInputs::tensor_parallel>(), "tensor_parallel", "Tensor parallelism", "Chips that share each matrix.");
  degree(at<&SpeedInputs::pipeline_parallel>(), "pipeline_parallel", "Pipeline stages",
         "Groups of chips that each hold some of the layers.");
  degree(at<&SpeedInputs::context_parallel>(), "context_parallel", "Context parallelism",
         "Chips that share each sequence.");
  degree(at<&SpeedInputs::expert_parallel>(), "expert_parallel", "Expert parallelism",
         "Chips that the experts are spread over.");
  degree(at<&SpeedInputs::micro_batch>(), "micro_batch", "Micro-batch", "Sequences that a chip works on at once.");
  t.add(at<&SpeedInputs::sharding>(), "sharding", "Sharding",
        "What data-parallel replicas divide among them: nothing, the optimiser, or all.")
      .choice(kShardingNames)
      .when(laid_out)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&SpeedInputs::recompute>(), "recompute", "Recomputation",
        "Activations that are worked out again, to save memory.")
      .choice(kRecomputeNames)
      .when(laid_out)
      .defaults_to(0)
      .changes_layout();
}

void add_interruption_fields(FieldTable& t) {
  t.group("Idle time and interruptions");
  t.add(at<&Downtime::setup_hours>(), "setup_hours", "Set-up and debugging",
        "Hours that the fleet is paid for before useful work starts.")
      .for_work<Job>()
      .number("hours", 0, 1e4)
      .usual(0, 72)
      .typical(4)
      .adjusted(in_proportion)
      .follows({"hours"});
  t.add(at<&Downtime::hours_between_interruptions>(), "hours_between_interruptions", "Time between interruptions",
        "For the whole job, in place of a rate for each node: reclaims often come together. Twice a day is 12 hours.")
      .for_work<Job>()
      .number("hours", 0.01, 1e7)
      .usual(1, 500)
      .empty_means("from the rate for each node")
      .in_tornado();
  t.add(at<&Downtime::interruptions_per_node_day>(), "interruptions_per_node_day", "Interruptions",
        "Failures and spot reclaims. Each one stops the whole job.")
      .number("per node-day", 0, 100)
      .usual(0, 0.5)
      .when([](C c) { return interruptible(c) && !c.get<Downtime>().hours_between_interruptions.stated; })
      .typical_from(interruptions)
      .drawn_as([](const Source& source) {
        return join({"interruptions_per_node_day", source.is<Spot>() ? "/spot" : ""});
      });
  t.add(at<&Downtime::elastic>(), "elastic", "Goes on without a lost node",
        "The job restarts on the nodes that are left, and takes the replacement in when it comes.")
      .for_work<Job>()
      .flag()
      .defaults_to(0);
  t.add(at<&Downtime::checkpoint_minutes>(), "checkpoint_minutes", "Checkpoint time",
        "How long saving the state holds up the work.")
      .number("minutes", 0, 1440)
      .usual(0, 15)
      .when(interruptible)
      .empty_means("from the model's size")
      .typical_from([](C c) { return c.has<Training>() ? Number{} : c.assumed("checkpoint_minutes", 2); })
      .shows(Chosen::checkpoint);
  t.add(at<&Downtime::checkpoint_gb_per_s_per_node>(), "checkpoint_gb_per_s_per_node", "Checkpoint speed",
        "How fast each node writes.")
      .for_work<Training>()
      .number("GB/s", 0.001, 1000)
      .usual(0.1, 5)
      .when([](C c) { return !known(c.get<Downtime>().checkpoint_minutes); })
      .assume(0.5);
  t.add(at<&Downtime::restart_minutes>(), "restart_minutes", "Restart time",
        "From having nodes again to working again.")
      .number("minutes", 0, 1e4)
      .usual(0, 60)
      .when(interruptible)
      .typical(15);
  t.add(at<&Downtime::wait_minutes>(), "wait_minutes", "Wait for a replacement",
        "The other nodes are paid for meanwhile.")
      .number("minutes", 0, 1e5)
      .usual(0, 240)
      .when(interruptible)
      .typical_from(
          [](C c) { return c.has<Spot>() ? c.assumed("spot_wait_minutes", 30) : c.assumed("wait_minutes", 10); });
}

}  // namespace

void add_speed_fields(FieldTable& t) {
  t.group<Training, Inference>("Speed");
  t.add(at<&SpeedInputs::steps_per_second>(), "steps_per_second", "Steps a second",
        "Measured on this option's whole fleet.")
      .for_work<Run>()
      .number("steps a second", 1e-6, 1e9)
      .usual(0.05, 20)
      .when([](C c) { return c.get<Run>().steps.stated; })
      .required()
      .in_tornado();
  t.add(at<&SpeedInputs::scaling_efficiency>(), "scaling_efficiency", "Scaling efficiency",
        "Lower it if your hours or steps were worked out from a smaller fleet.")
      .for_work<Run>()
      .share(0.01, 1)
      .usual(0.5, 1)
      .defaults_to(1);
  t.add(at<&SpeedInputs::tokens_per_s_per_accelerator>(), "tokens_per_s_per_accelerator", "Measured speed",
        "Your own steady rate, which replaces the estimate at any fleet size. For serving, count output tokens; "
        "a CPU instance counts as one accelerator.")
      .number("tokens/s per chip", 0.001, 1e8)
      .usual(50, 20'000)
      .empty_means("estimated")
      .required(cannot_estimate)
      .in_tornado()
      .missing_is(Gap::speed)
      .shows(Chosen::speed)
      .drawn_as(speed_of_chip, true)
      .holds_for_chip();
  t.add(at<&SpeedInputs::mfu>(), "mfu", "Model FLOPs utilisation (MFU)",
        "The share of the chip's peak arithmetic that goes to the model.")
      .for_work<Training>()
      .share(0.001, 1)
      .usual(0.1, 0.7)
      .when(not_measured)
      .empty_means("estimated")
      .in_tornado()
      .shows(Chosen::mfu)
      .drawn_as(speed_of_chip, true)
      .holds_for_chip();
  t.add(at<&SpeedInputs::work_ratio>(), "work_ratio", "Work per chip",
        "How many of the demand's accelerators one of these replaces.")
      .for_work<Capacity, Portfolio>()
      .number("times", 0.001, 1000)
      .usual(0.2, 4)
      .empty_means("from the reference model")
      .from([](C c) { return other_chip(c) ? Number{} : constant(1); })
      .required([](C c) { return c.has<Capacity>() && (cannot_estimate(c) || !can_estimate(*c.get<Capacity>().chip)); })
      .missing_is(Gap::speed)
      .shows(Chosen::speed)
      .holds_for_chip();
  t.add(at<&SpeedInputs::precision>(), "precision", "Its precision", "This option's own number format.")
      .choice(kPrecisionNames)
      .when(not_measured)
      .from([](C c) { return as_in_workload(c.get<OnModel>().precision); })
      .changes_layout()
      .holds_for_chip();
  t.add(at<&SpeedInputs::stack>(), "stack", "Its software tuning",
        "A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark.")
      .choice(kStackNames)
      .when(estimated)
      .from([](C c) { return as_in_workload(c.get<OnModel>().stack); })
      .changes_layout()
      .holds_for_chip();
  t.add(at<&SpeedInputs::speed_factor>(), "speed_factor", "Share of the estimated speed",
        "1 means as fast as estimated, and 0.8 a fifth slower. Its range is as wide as the evidence is thin.")
      .for_work<Training, Ongoing>()
      .number("times", 0.01, 100)
      .usual(0.5, 2)
      .when(estimated)
      .defaults_to(1)
      .drawn_as(speed_of_chip, true)
      .holds_for_chip();
  add_layout_fields(t);
  add_interruption_fields(t);
}

}  // namespace flopcost

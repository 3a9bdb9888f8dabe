#include <algorithm>

#include "catalog/limits.hpp"
#include "performance/model/model.hpp"
#include "scenario/field.hpp"
#include "scenario/proportion.hpp"
#include "scenario/traffic_fields.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

using C = const Context&;

constexpr std::array<std::string_view, 4> kDemandShapes{"steady", "always_on", "office_hours", "campaigns"};
constexpr double kBytesPerStoredToken = 4;

bool without_levels(C c) { return c.get<Capacity>().demand.empty(); }

bool of_text(C c) { return on_text(c.get<Training>()); }

Number typical_batch(C c) {
  const Training& work = c.get<Training>();
  return constant(typical_batch_seqs(c.workload().architecture, sequence_length(work), work.method.get()));
}

Number typical_overhead(C c) {
  Number overhead = c.listed("training/any/whole_run_overhead");
  overhead.value = whole_run_overhead(c.figures, c.workload().architecture);
  // It is measured on long runs. A job of hours is not evaluated, paused and restarted as they are.
  const double scale = job_scale(c);
  for (double* share : {&overhead.value, &overhead.low, &overhead.high}) *share *= scale;
  return overhead;
}

Number typical_data(C c) {
  if (c.has<Training>())
    return derived(to_gb(Bytes(training_tokens(c.get<Training>()) * kBytesPerStoredToken)).value());
  if (c.has<Inference>()) return derived(to_gb(Bytes(2 * parameters(c.workload().architecture))).value());
  static const Fallback for_a_run = in_proportion([](C run) { return run.assumed("job_data_gb", 2000); });
  return c.has<Job>() ? for_a_run(c) : c.assumed("standing_data_gb", 20'000);
}

Number typical_egress(C c) {
  if (c.has<Job>()) return c.assumed("job_egress_gb", 500);
  return constant(c.assumed("monthly_egress_gb", 1000) * c.get<Ongoing>().months.value);
}

/// Rents have risen and fallen by as much as this in a year, and show no steady direction.
Number rent_change(C c) {
  Number change = c.assumed("rent_change_per_year", 0);
  change.low = change - 0.25;
  change.high = change + 0.25;
  return change;
}

Number falling_rents(C c) {
  return c.assumes_typical() ? with_range(c.assumed("rent_change_per_year", -0.1), 2.5, -0.5) : constant(0);
}

void add_job_fields(FieldTable& t) {
  t.group("The job");
  t.add(at<&Run::hours>(), "hours", "Useful hours", "How long the work takes when nothing interrupts it.")
      .number("hours", 0.001, 1e5)
      .usual(1, 720)
      .when([](C c) { return !c.get<Run>().steps.stated; })
      .required();
  t.add(at<&Run::steps>(), "steps", "Steps",
        "In place of hours: the steps to run. Each option then gives its steps a second.")
      .number("steps", 1, 1e15)
      .usual(1e3, 1e7)
      .empty_means("hours are given");
  t.add(at<&OnModel::model>(), "model", "Model",
        "A model from the catalogue. A parameter count or an architecture also works.")
      .changes_layout();
  add_image_fields(t);
  t.add(at<&Training::tokens>(), "tokens", "Training tokens", "All the tokens that the run passes through the model.")
      .number("tokens", 1e3, 1e16)
      .usual(1e9, 15e12)
      .when(of_text)
      .required()
      .changes_layout();
  t.add(at<&Training::deadline_days>(), "deadline_days", "Deadline",
        "The days in which the run must finish, counting only the waits that you state.")
      .number("days", 0.01, 3650)
      .usual(7, 180)
      .empty_means("no limit")
      .changes_layout()
      .not_in_parts();
  t.add(at<&Training::finish_by_days>(), "finish_by_days", "Finish within",
        "The days from today in which the run must be done, with its port and its delivery.")
      .number("days", 0.01, 3650)
      .usual(7, 180)
      .empty_means("no limit")
      .changes_layout()
      .not_in_parts();
  t.add(at<&Training::confidence>(), "confidence", "Chance of being on time",
        "The fleet and its booking are sized so that at least this share of simulated outcomes is on time.")
      .share(0.5, 0.99)
      .usual(0.5, 0.95)
      .empty_means("sized to the estimate")
      .not_in_parts();
  t.add(at<&Job::delay_usd_per_day>(), "delay_usd_per_day", "Cost of waiting",
        "What each day until the finish costs you. It weighs in the choice of fleet, and is no cash.")
      .number("USD per day", 0, 1e9)
      .usual(0, 50'000)
      .defaults_to(0)
      .not_in_parts();
  t.add(at<&Training::budget_usd>(), "budget_usd", "Budget",
        "With a budget, each option gets the fastest fleet that it pays for.")
      .number("USD", 1, 1e12)
      .usual(1e4, 1e8)
      .empty_means("no limit")
      .changes_layout()
      .not_in_parts();
  t.add(at<&Training::method>(), "method", "Method",
        "Pre-training and full fine-tuning update every weight. LoRA trains small adapters beside frozen weights, "
        "and QLoRA holds those weights in 4 bits.")
      .choice(kMethodNames)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&Training::lora_rank>(), "lora_rank", "LoRA rank", "The width of the adapters.")
      .whole("", 1, 4096)
      .usual(4, 256)
      .when([](C c) { return uses_adapters(c.get<Training>().method.get()); })
      .assume(16)
      .changes_layout();
  t.add(at<&Training::seq_len>(), "seq_len", "Sequence length",
        "Tokens in each training sequence. Attention costs more as it grows.")
      .whole("tokens", 1, 1e7)
      .usual(1024, 131'072)
      .when(of_text)
      .assume(4096)
      .changes_layout();
  t.add(at<&Training::global_batch_seqs>(), "global_batch_seqs", "Global batch",
        "Sequences, or images, in each step. Left alone, it may move a little to divide evenly over the fleet.")
      .whole("sequences", 1, 1e8)
      .usual(64, 8192)
      .from(typical_batch)
      .changes_layout();
  add_packing_and_routing_fields(t);
  t.add(at<&OnModel::precision>(), "precision", "Precision",
        "The number format of the weights and arithmetic. Training takes bf16 or fp8. int8 and int4 narrow the weights "
        "only, and native is each tensor as the checkpoint has it.")
      .choice(kPrecisionNames)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&OnModel::stack>(), "stack", "Software tuning",
        "A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark.")
      .choice(kStackNames)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&Training::overhead_share>(), "overhead_share", "Whole-run overhead",
        "The share of a real run that goes to evaluation, stalls and planned restarts. Failures are counted apart.")
      .share(0, 0.9)
      .usual(0, 0.5)
      .typical_from(typical_overhead);
  t.add(at<&Training::runs>(), "runs", "Runs planned",
        "How many such runs share the cost of porting to another software stack.")
      .whole("runs", 1, 1e4)
      .usual(1, 20)
      .defaults_to(1)
      .not_in_parts();
}

void add_demand_fields(FieldTable& t) {
  t.group("Demand");
  t.add(at<&Capacity::accelerator>(), "accelerator", "Accelerator", "The chip that demand is counted in.").required();
  t.add(at<&Capacity::accelerators>(), "accelerators", "Accelerators at the peak",
        "How many are in use when demand is highest.")
      .whole("accelerators", 1, kMostAccelerators)
      .usual(8, 1024)
      .when(without_levels)
      .required();
  t.add(at<&Capacity::demand_shape>(), "demand_shape", "Shape of demand",
        "Steady: all are busy for the share of time that you give. Always on: all, always. Office hours: all for 50 "
        "hours "
        "a week, else a tenth. Campaigns: all for a quarter of the time, half for a quarter, else an eighth.")
      .choice(kDemandShapes)
      .when(without_levels)
      .defaults_to(0)
      .warns_if_null();
  t.add(at<&Capacity::utilization>(), "utilization", "Utilisation", "The share of the time that they are all busy.")
      .share(0.001, 1)
      .usual(0.05, 1)
      .when([](C c) { return without_levels(c) && c.get<Capacity>().demand_shape.is(DemandShape::steady); })
      .defaults_to(1)
      .doubted_if_stated(0.25)
      .in_tornado()
      .warns_if_null();
  t.add(at<&Capacity::reference_model>(), "reference_model", "Reference model",
        "Options on another chip are sized to train this model equally fast.")
      .changes_layout();

  t.group("Traffic");
  add_volume_fields(t);
  add_latency_fields(t);
  add_shape_fields(t);
  t.add(at<&Inference::headroom>(), "headroom", "Headroom",
        "The share of the fleet kept free so that bursts do not queue.")
      .share(0, 0.9)
      .usual(0, 0.5)
      .typical(0.2);
  add_serving_fields(t);

  t.group("Time");
  t.add(at<&Ongoing::months>(), "months", "Horizon", "The period that the options are compared over.")
      .number("months", 0.01, kMostMonths)
      .usual(1, 60)
      .required()
      .not_in_parts();
  t.add(at<&Ongoing::growth_per_year>(), "growth_per_year", "Yearly growth",
        "Demand steps up by this share at each anniversary.")
      .share(-0.9, 10)
      .usual(-0.3, 1)
      .defaults_to(0)
      .warns_if_null();
  t.add(at<&Ongoing::growth_per_month>(), "growth_per_month", "Monthly growth",
        "Demand grows by this share from each month to the next.")
      .share(-0.5, 1)
      .usual(-0.02, 0.1)
      .defaults_to(0)
      .warns_if_null();
  t.add(at<&Ongoing::continues>(), "continues", "Goes on past the horizon",
        "A term that outlasts the horizon is then charged only up to it, as hardware is.")
      .flag()
      .defaults_to(0)
      .not_in_parts();
  t.add(at<&Ongoing::exit_month>(), "exit_month", "Early exit",
        "Stop after this month, having planned for the whole horizon. Hardware is sold; commitments are still owed.")
      .whole("months", 1, kMostMonths)
      .usual(1, 60)
      .empty_means("none")
      .not_in_parts();
}

}  // namespace

void add_workload_fields(FieldTable& t) {
  add_job_fields(t);
  add_demand_fields(t);
  t.group("Data and software");
  t.add(at<&UnknownModel::needs_fabric>(), "needs_fabric", "Needs a fast network",
        "Jobs span several nodes, so an offer with no known fabric between them is not dependable.")
      .flag()
      .defaults_to(1);
  t.add(at<&Workload::data_gb>(), "data_gb", "Data kept",
        "Data sets and weights that a cloud option keeps in object storage.")
      .number("GB", 0, 1e10)
      .usual(0, 1e6)
      .typical_from(typical_data)
      .follows({"hours"})
      .not_in_parts();
  t.add(at<&Workload::egress_gb>(), "egress_gb", "Data sent out",
        "All that a cloud option sends to the internet over the whole period.")
      .number("GB", 0, 1e11)
      .usual(0, 1e6)
      .typical_from(typical_egress)
      .adjusted(in_proportion)
      .follows({"months", "hours"})
      .not_in_parts();
  t.add(
       at<&Workload::current_software>(), "current_software", "Software you run today",
       "Options on any other stack pay for a port: CUDA is NVIDIA's, Neuron is AWS's, XLA runs TPUs and ROCm is AMD's.")
      .choice(kSoftwareNames)
      .defaults_to(0)
      .not_in_parts();
}

void add_policy_fields(FieldTable& t) {
  t.group("Finance");
  t.add(at<&Finance::discount_rate>(), "discount_rate", "Discount rate",
        "What money costs you each year. Later payments count for less in the present cost.")
      .share(0, 1)
      .usual(0, 0.25)
      .in_tornado()
      .typical_from([](C c) { return c.has<Job>() ? constant(0) : c.assumed("discount_rate", 0.08); });
  t.add(at<&Finance::rent_change_per_year>(), "rent_change_per_year", "Yearly change in rents",
        "Hourly prices and renewals move by this share at each anniversary. They have gone both ways: "
        "AWS cut its H100 list price by 44% in 2025, and raised its blocks by 52% in 2026.")
      .for_work<Ongoing>()
      .share(-0.9, 1)
      .usual(-0.5, 0.3)
      .typical_from(rent_change)
      .since(2, falling_rents);

  t.group("Constraints");
  t.add(at<&Constraints::on_site>(), "on_site", "Data must stay on site", "Rules out every cloud option.")
      .flag()
      .defaults_to(0);
  t.add(at<&Constraints::region>(), "region", "Data must stay in",
        "Regions or areas, parted by commas. The areas are us, ca, eu, uk, ch, asia, oceania, middle_east and "
        "south_america.")
      .empty_means("anywhere");
  t.add(at<&Constraints::providers>(), "providers", "Buy only from", "Providers' names, parted by commas.")
      .empty_means("anyone");
  t.add(at<&Constraints::no_interruptions>(), "no_interruptions", "No interruptions", "Rules out spot.")
      .flag()
      .defaults_to(0);
  t.add(at<&Constraints::needs_cuda>(), "needs_cuda", "Needs CUDA", "Rules out every chip but NVIDIA's.")
      .flag()
      .defaults_to(0);
}

}  // namespace flopcost

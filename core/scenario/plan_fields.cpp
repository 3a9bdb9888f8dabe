#include "catalog/limits.hpp"
#include "scenario/field.hpp"

namespace flopcost {

void add_plan_fields(FieldTable& t) {
  const Condition in_a_portfolio = [](const Context& c) { return c.owner.is_work_part(); };
  t.group<Training, Capacity, Inference>("Part of a plan");
  t.add(at<&Workload::start_month>(), "start_month", "Starts in month", "Months are counted from 0, which is today.")
      .whole("", 0, kMostMonths)
      .usual(0, 24)
      .when(in_a_portfolio)
      .defaults_to(0)
      .changes_layout();
  t.add(at<&Workload::end_month>(), "end_month", "Ends before month", "A training run must be done by then.")
      .whole("", 1, kMostMonths)
      .usual(1, 36)
      .when(in_a_portfolio)
      .empty_means("the horizon")
      .changes_layout();
  t.add(at<&Workload::can_wait>(), "can_wait", "Can wait for idle hours",
        "Only its hours in each month count, so it fills the nodes that other work leaves idle.")
      .for_work<Capacity, Inference>()
      .flag()
      .when(in_a_portfolio)
      .defaults_to(0);
  t.add(at<&Workload::cuda_only>(), "cuda_only", "Runs only on CUDA", "This part stays on NVIDIA's chips.")
      .flag()
      .when(in_a_portfolio)
      .defaults_to(0);

  t.group<Ongoing>("Plan");
  t.add(at<&Planned::max_committed_usd>(), "max_committed_usd", "Most to commit",
        "A cap on what all the plan's orders bind together: hardware, whole terms and blocks.")
      .number("USD", 0, 1e13)
      .usual(0, 1e7)
      .empty_means("no limit");
}

}  // namespace flopcost

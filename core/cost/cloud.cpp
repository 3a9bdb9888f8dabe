#include "cost/cloud.hpp"

#include <algorithm>

#include "catalog/steps.hpp"
#include "cost/extras.hpp"
#include "cost/services.hpp"

namespace flopcost {
namespace {

using NodeHours = Quantity<Unit::node_hour>;
using Nodes = Quantity<Unit::node>;

constexpr LineKind kCompute{"compute", "Compute", Category::compute};
constexpr LineKind kUpfront{"upfront", "Up-front fee", Category::compute};
constexpr double kMostWholeDays = 14;

void adjust_compute(const Option& option, const Ledger::Mark& since, Ledger& ledger) {
  ledger.surcharge({"discount", "Negotiated discount", Category::compute}, since, option.discount_share.times(-1));
  ledger.surcharge({"managed_uplift", "Managed-service uplift", Category::services}, since, option.managed_uplift);
}

double after_adjustments(const Option& option, double usd) {
  return usd * (1 - option.discount_share) * (1 + option.managed_uplift);
}

void meter_first_term(const Option& option, double nodes, Ledger& ledger) {
  ledger.meters.owed_usd +=
      after_adjustments(option, nodes * option.term_months * kHoursPerMonth * hourly_rate(option, nodes));
}

/// Shows what of the billed time is not the work itself.
void add_job_hours(const JobPlan& plan, double nodes, double billed_hours, const LineKind& rest,
                   const Rate<Unit::node_hour>& rate, When when, Ledger& ledger) {
  const double working = plan.hours * plan.goodput.share;
  ledger.add(kCompute, NodeHours{nodes * working}, rate, when);
  ledger.add({"interruptions", "Time lost to interruptions", Category::compute},
             NodeHours{nodes * (plan.hours - working)}, rate, when);
  ledger.add({"setup", "Set-up and debugging", Category::compute}, NodeHours{nodes * (plan.elapsed_hours - plan.hours)},
             rate, when);
  ledger.add(rest, NodeHours{nodes * (billed_hours - plan.elapsed_hours)}, rate, when);
}

/// Standing work is many small jobs, so an interruption holds up only the node that it strikes.
double standing_goodput(const Option& option) {
  if (!(option.interruptions_per_node_day > 0)) return 1;
  return best_goodput({.mean_between = kHoursPerDay * kMinutesPerHour / option.interruptions_per_node_day,
                       .checkpoint = option.checkpoint_minutes,
                       .restart = option.restart_minutes,
                       .wait = option.wait_minutes})
      .share;
}

/// Calls `visit(start)` for each back-to-back term that runs during the year.
template <class Visit>
void each_term(double months, When year, Visit visit) {
  for (double term = std::floor(year.from / months); term * months < year.to - 1e-9; ++term) visit(term * months);
}

void add_terms(const Option& option, double nodes, When year, const Rents& rents, Ledger& ledger) {
  each_term(option.term_months, year, [&](double start) {
    const double price = rents.for_term_from(start);
    const When during{std::max(start, year.from), std::min(start + option.term_months, year.to)};
    if (start >= year.from)
      ledger.add(kUpfront, Nodes{nodes}, option.upfront_usd_per_node.times(price), When::at(start));
    ledger.add(kCompute, NodeHours{nodes * during.hours()}, hourly_rate(option, nodes).times(price), during);
  });
}

void add_stranded_term(const Option& option, double nodes, double end, const Rents& rents, Ledger& ledger) {
  const double term_end = round_up(end / option.term_months) * option.term_months;
  const When left{end, std::max(end, term_end)};
  const Ledger::Mark start = ledger.mark();
  ledger.add({"stranded", "Commitment owed after the end", Category::compute}, NodeHours{nodes * left.hours()},
             hourly_rate(option, nodes).times(rents.for_term_from(term_end - option.term_months)), left);
  adjust_compute(option, start, ledger);
  if (left.months() > 1e-9) add_support(option, ledger.total() - start.total, left, ledger);
}

/// The longest blocks on offer, back to back, each paid when it begins. `until` is how far ahead they are planned.
void add_blocks(const Option& option, double nodes, When year, double until, const Rents& rents, Ledger& ledger) {
  const double months = std::min(until, option.machine.block_max_days * kHoursPerDay / kHoursPerMonth);
  each_term(months, year, [&](double start) {
    if (start < year.from) return;
    const double hours = (until - start) * kHoursPerMonth;
    const double booked = std::min(option.machine.block_max_days * kHoursPerDay, booked_hours(option, hours));
    ledger.add(kCompute, NodeHours{nodes * booked}, hourly_rate(option, nodes).times(rents.for_term_from(start)),
               When::at(start));
  });
}

}  // namespace

double booked_hours(const Option& option, double hours) {
  const double days = std::max(option.machine.block_min_days, round_up(hours / kHoursPerDay));
  return kHoursPerDay * (days <= kMostWholeDays ? days : 7 * round_up(days / 7));
}

Rate<Unit::node_hour> hourly_rate(const Option& option, double nodes) {
  const Offer* offer = option.machine.offer;
  if (offer == nullptr || offer->volume_rates.empty() || option.usd_per_node_hour.stated ||
      offer->usd_per_node_hour == 0) {
    return option.usd_per_node_hour;
  }
  return option.usd_per_node_hour.times(step_at(offer->volume_rates, nodes, offer->usd_per_node_hour) /
                                        offer->usd_per_node_hour);
}

double on_demand_nodes(const Option& option, double nodes) {
  return round_up(nodes * known_or(option.on_demand_share, 0));
}

void price_cloud_job(const Workload& workload, const Option& option, const JobPlan& plan, double nodes, double booking,
                     Ledger& ledger) {
  const Ledger::Mark start = ledger.mark();
  const Rate rate = hourly_rate(option, nodes);
  When when{0, plan.elapsed_hours / kHoursPerMonth};
  double billed = plan.elapsed_hours;
  if (option.rents(Purchase::capacity_block)) {
    billed = std::max(booking, booked_hours(option, plan.elapsed_hours));
    when.to = billed / kHoursPerMonth;
    add_job_hours(plan, nodes, billed, {"unused_block", "Booked but not used", Category::compute}, rate, When::at(0),
                  ledger);
  } else if (option.rents(Purchase::commitment)) {
    billed /= option.utilization;
    add_job_hours(plan, nodes, billed, {"idle_share", "Share of the term's idle time", Category::compute}, rate, when,
                  ledger);
    ledger.add(kUpfront, Nodes{nodes * billed / (option.term_months * kHoursPerMonth)}, option.upfront_usd_per_node,
               when);
    ledger.meters.purchase_usd += after_adjustments(option, nodes * option.upfront_usd_per_node);
    meter_first_term(option, nodes, ledger);
  } else {
    const double dependable = on_demand_nodes(option, nodes);
    add_job_hours(plan, nodes - dependable, billed, kCompute, rate, when, ledger);
    ledger.add({"on_demand", "On-demand nodes", Category::compute}, NodeHours{dependable * billed},
               option.on_demand_usd_per_node_hour, when);
  }
  adjust_compute(option, start, ledger);
  add_cloud_services(workload, option,
                     {.when = when,
                      .node_hours = nodes * billed,
                      .busy_node_hours = nodes * plan.elapsed_hours,
                      .peak_nodes = nodes,
                      .work_share = nodes / plan.nodes,
                      .checkpoint_gb = plan.stored_checkpoint_gb},
                     start, ledger);
  add_extras(workload, option, billed / kHoursPerYear, when, start, ledger);
}

void price_cloud_standing(const Workload& workload, const Option& option, const Load& load, double end,
                          const Rents& rents, Ledger& ledger) {
  const Ledger::Mark start = ledger.mark();
  const double goodput = standing_goodput(option);
  each_year({0, end}, [&](std::size_t index, When year) {
    const Ledger::Mark bill = ledger.mark();
    const Load::Year& busy = load.years.at(index);
    const double busy_hours = busy.busy_nodes * year.hours() / goodput;
    if (option.by_the_hour()) {
      ledger.add(kCompute, NodeHours{busy_hours}, hourly_rate(option, busy.peak_nodes).times(rents.in_month(year.from)),
                 year);
    } else if (option.rents(Purchase::commitment)) {
      add_terms(option, load.nodes, year, rents, ledger);
    } else {
      add_blocks(option, load.nodes, year, workload.months, rents, ledger);
    }
    adjust_compute(option, bill, ledger);
    add_cloud_services(workload, option,
                       {.when = year,
                        .node_hours = option.by_the_hour() ? busy_hours : load.nodes * year.hours(),
                        .busy_node_hours = busy_hours,
                        .peak_nodes = busy.peak_nodes,
                        .work_share = load.share,
                        .time_share = year.months() / workload.months},
                       bill, ledger);
  });
  if (option.rents(Purchase::commitment)) {
    add_stranded_term(option, load.nodes, end, rents, ledger);
    meter_first_term(option, load.nodes, ledger);
  }
  add_extras(workload, option, end / kMonthsPerYear, {0, end}, start, ledger);
}

}  // namespace flopcost

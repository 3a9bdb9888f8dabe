#include "cost/price.hpp"

#include <algorithm>

#include "cost/cloud.hpp"
#include "cost/extras.hpp"
#include "cost/owned.hpp"

namespace flopcost {
namespace {

void price_member_job(const Workload& workload, const Option& member, const Fleet& fleet, const JobPlan& plan,
                      double nodes, Ledger& ledger) {
  if (nodes == 0) return;
  if (member.kind == OptionKind::owned) return price_owned_job(workload, member, plan, nodes, ledger);
  price_cloud_job(workload, member, plan, nodes, fleet.booked_hours, ledger);
}

void price_load(const Workload& workload, const Option& member, const Load& load, double end, const Rents& rents,
                Ledger& ledger) {
  if (load.nodes == 0) return;
  if (member.kind == OptionKind::owned) return price_owned_standing(workload, member, load, end, rents, ledger);
  price_cloud_standing(workload, member, load, end, rents, ledger);
}

const Rate<Unit::node_hour>& overflow_rate(const Option& option) {
  return option.kind == OptionKind::owned ? option.bridge_usd_per_node_hour : option.on_demand_usd_per_node_hour;
}

void price_api(const Workload& workload, const Option& option, const Demand& demand, const Rents& rents,
               Ledger& ledger) {
  using Tokens = Quantity<Unit::million_tokens>;
  const Ledger::Mark start = ledger.mark();
  each_year({0, demand.end}, [&](std::size_t year, When when) {
    const double millions = demand.average() * demand.scale_in(year) * when.hours() * kSecondsPerHour / 1e6;
    const double price = rents.in_month(when.from);
    ledger.add({"input_tokens", "Input tokens", Category::compute}, Tokens{millions * workload.input_len},
               option.usd_per_million_input_tokens.times(price), when);
    ledger.add({"output_tokens", "Output tokens", Category::compute}, Tokens{millions * workload.output_len},
               option.usd_per_million_output_tokens.times(price), when);
  });
  add_extras(workload, option, demand.end / kMonthsPerYear, {0, demand.end}, start, ledger);
}

}  // namespace

const Option& pace_setter(const Option& option, const Fleet& fleet) {
  return fleet.base_nodes >= fleet.nodes ? option.base() : option.burst();
}

double nodes_of(const Option& option, const Option& member, const Fleet& fleet) {
  if (&member == &option) return fleet.nodes;
  return &member == &option.base() ? fleet.base_nodes : fleet.nodes - fleet.base_nodes;
}

JobPlan plan_for(const Workload& workload, const Option& option, const Fleet& fleet) {
  const Option& member = pace_setter(option, fleet);
  const double dependable = fleet.base_nodes + on_demand_nodes(member, fleet.nodes - fleet.base_nodes);
  return plan_job(workload, member, fleet.nodes, member.rents(Purchase::spot) ? dependable : 0, fleet.speed);
}

void price_job(const Workload& workload, const Option& option, const Fleet& fleet, const JobPlan& plan,
               Ledger& ledger) {
  if (!option.hybrid()) return price_member_job(workload, option, fleet, plan, fleet.nodes, ledger);
  ledger.part = "base.";
  price_member_job(workload, option.base(), fleet, plan, fleet.base_nodes, ledger);
  ledger.part = "burst.";
  price_member_job(workload, option.burst(), fleet, plan, fleet.nodes - fleet.base_nodes, ledger);
  ledger.part = "";
  add_extras(workload, option, plan.elapsed_hours / kHoursPerYear, {0, plan.elapsed_hours / kHoursPerMonth},
             ledger.mark(), ledger);
}

Split split_for(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand) {
  const Supply base = supply_of(workload, option.base(), fleet.capability[0]);
  const Supply burst = supply_of(workload, option.burst(), fleet.capability[1]);
  // A fixed fleet that demand outgrows, and that has no price to rent the rest at, must grow.
  const bool must_grow = !option.hybrid() && !option.by_the_hour() && !known(overflow_rate(option));
  return split_demand(demand, base,
                      must_grow ? std::max(fleet.base_nodes, base.nodes_for(demand.peak())) : fleet.base_nodes, burst);
}

void price_hybrid(const Workload& workload, const Option& hybrid, const Split& split, double end, const Rents& rents,
                  Ledger& ledger) {
  ledger.part = "base.";
  price_load(workload, hybrid.base(), split.base, end, rents, ledger);
  ledger.part = "burst.";
  price_load(workload, hybrid.burst(), split.burst, end, rents, ledger);
  ledger.part = "";
  add_extras(workload, hybrid, end / kMonthsPerYear, {0, end}, ledger.mark(), ledger);
}

void price_standing(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand,
                    const Rents& rents, Ledger& ledger) {
  if (option.kind == OptionKind::api) return price_api(workload, option, demand, rents, ledger);
  const Split split = split_for(workload, option, fleet, demand);
  if (option.by_the_hour()) return price_load(workload, option, split.burst, demand.end, rents, ledger);
  if (option.hybrid()) return price_hybrid(workload, option, split, demand.end, rents, ledger);
  price_load(workload, option, split.base, demand.end, rents, ledger);
  if (split.burst.nodes == 0) return;
  each_year({0, demand.end}, [&](std::size_t year, When when) {
    ledger.add({"overflow", "Rent for demand beyond the fleet", Category::compute},
               Quantity<Unit::node_hour>{split.burst.years.at(year).busy_nodes * when.hours()},
               overflow_rate(option).times(rents.in_month(when.from)), when);
  });
}

}  // namespace flopcost

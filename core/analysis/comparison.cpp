#include "analysis/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "cost/extras.hpp"

namespace flopcost {
namespace {

template <class Score>
int least(std::span<const Outcome> outcomes, Score score) {
  int best = -1;
  double lowest = kUnlimited;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i].can_win() || !(score(i) < lowest)) continue;
    best = static_cast<int>(i);
    lowest = score(i);
  }
  return best;
}

double payback_month(const std::vector<double>& own, const std::vector<double>& rented) {
  const auto by = [](const std::vector<double>& sums, std::size_t month) {
    return sums[std::min(month, sums.size() - 1)];
  };
  double from = kUnknown;
  for (std::size_t month = std::max(own.size(), rented.size());
       month-- > 0 && by(own, month) <= by(rented, month) * (1 + 1e-12);) {
    from = static_cast<double>(month);
  }
  return from;
}

void add_downside(const Scenario& scenario, const Workbench& bench, Shock shock, Downside Standing::*which,
                  Comparison& comparison) {
  const std::vector<Outcome> foreseen = evaluate(scenario, bench, shock);
  const int best = cheapest(scenario, foreseen);
  for (std::size_t i = 0; i < foreseen.size(); ++i) {
    if (!comparison.outcomes[i].ok()) continue;
    const double present = price_fleet(scenario, scenario.options[i], comparison.outcomes[i].fleet, shock).present;
    const double loss = best < 0 ? 0 : present - foreseen[static_cast<std::size_t>(best)].cost.present;
    comparison.standings[i].*which = {present, loss > 1e-9 * present ? loss : 0};
  }
}

void add_standing_comparison(const Scenario& scenario, const Workbench& bench, Comparison& comparison) {
  add_downside(scenario, bench, {.demand = 0.5}, &Standing::demand_halves, comparison);
  add_downside(scenario, bench, {.rent = 1 - kRentFall}, &Standing::rents_fall, comparison);
  comparison.payback_against = pay_as_you_go(scenario, comparison.outcomes);
  if (comparison.payback_against < 0) return;
  const Statement& rented = comparison.statements[static_cast<std::size_t>(comparison.payback_against)];
  for (std::size_t i = 0; i < comparison.outcomes.size(); ++i) {
    if (comparison.outcomes[i].ok())
      comparison.standings[i].payback_month = payback_month(comparison.statements[i].cumulative, rented.cumulative);
  }
}

double spot_discount_needed(const Workload& workload, const Option& spot, const Fleet& fleet, const JobPlan& plan) {
  Option steady = spot;
  steady.hours_between_interruptions = {};
  steady.interruptions_per_node_day.value = spot.machine.failures_per_node_day;
  return std::max(0.0, 1 - plan_job(workload, steady, fleet.nodes, 0, fleet.speed).elapsed_hours / plan.elapsed_hours);
}

void add_job_comparison(const Scenario& scenario, Comparison& comparison) {
  const std::vector<Outcome>& outcomes = comparison.outcomes;
  const auto port_of = [&](std::size_t i) { return porting_usd(pace_setter(scenario.options[i], outcomes[i].fleet)); };
  const int unported =
      least(outcomes, [&](std::size_t i) { return port_of(i) > 0 ? kUnlimited : outcomes[i].cost.present; });
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i].ok()) continue;
    const Option& option = scenario.options[i];
    Standing& standing = comparison.standings[i];
    if (option.rents(Purchase::spot)) {
      standing.spot_discount_needed =
          spot_discount_needed(scenario.workload, option, outcomes[i].fleet, comparison.statements[i].plan);
    }
    standing.porting_usd = port_of(i);
    if (standing.porting_usd == 0 || unported < 0) continue;
    const double each_run = outcomes[i].cost.present - standing.porting_usd / known_or(scenario.workload.runs, 1);
    const double saving = outcomes[static_cast<std::size_t>(unported)].cost.present - each_run;
    standing.porting_against = unported;
    if (saving > 0) standing.repaid_after_runs = round_up(standing.porting_usd / saving);
  }
  comparison.fastest = least(
      outcomes, [&](std::size_t i) { return hours_before_start(scenario.options[i]) + outcomes[i].elapsed_hours; });
}

}  // namespace

int pay_as_you_go(const Scenario& scenario, std::span<const Outcome> outcomes) {
  const auto cheapest_that = [&](auto matches) {
    return least(outcomes,
                 [&](std::size_t i) { return matches(scenario.options[i]) ? outcomes[i].cost.present : kUnlimited; });
  };
  const int dependable =
      cheapest_that([](const Option& o) { return o.rents(Purchase::on_demand) || o.kind == OptionKind::api; });
  return dependable >= 0 ? dependable : cheapest_that([](const Option& o) { return o.rents(Purchase::spot); });
}

Comparison compare(const Scenario& scenario, const Workbench& bench) {
  Comparison comparison{.outcomes = evaluate(scenario, bench)};
  comparison.cheapest = cheapest(scenario, comparison.outcomes);
  comparison.standings.resize(scenario.options.size());
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    const Outcome& outcome = comparison.outcomes[i];
    comparison.statements.push_back(outcome.ok() ? draw_up(scenario, scenario.options[i], outcome) : Statement{});
  }
  if (scenario.workload.job()) {
    add_job_comparison(scenario, comparison);
  } else {
    add_standing_comparison(scenario, bench, comparison);
  }
  return comparison;
}

}  // namespace flopcost

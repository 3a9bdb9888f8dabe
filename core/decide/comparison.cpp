#include "decide/comparison.hpp"

#include <algorithm>
#include <numeric>

#include "plan/evaluate.hpp"
#include "plan/size_plan.hpp"

namespace flopcost {
namespace {

double payback_month(const std::vector<Money>& own, const std::vector<Money>& rented) {
  const auto by = [](const std::vector<Money>& sums, std::size_t month) {
    return sums[std::min(month, sums.size() - 1)];
  };
  double from = kUnknown;
  for (std::size_t month = std::max(own.size(), rented.size());
       month-- > 0 && by(own, month) <= by(rented, month) * (1 + 1e-12);) {
    from = static_cast<double>(month);
  }
  return from;
}

void add_downside(const Scenario& scenario, const Workspace& workspace, Shock shock, Downside Contrast::*which,
                  Comparison& comparison) {
  std::vector<Outcome> foreseen;
  for (const Option& option : scenario.options) {
    const Fleet& chosen = comparison.outcomes[foreseen.size()].fleet;
    foreseen.push_back(option.is<Planned>() && chosen.orders != nullptr
                           ? replan(scenario, option, chosen, shock, Kept::nothing, false)
                           : evaluate_option(scenario, option, workspace, shock));
  }
  const int best = decide(scenario.options, foreseen, Objective::cost).winner;
  Ledger ledger;
  for (const std::size_t i : comparison.decision.order) {
    const Money present =
        price_fleet(scenario, scenario.options[i], comparison.outcomes[i].fleet, ledger, shock).present;
    const Money loss = best < 0 ? Money(0) : present - foreseen[static_cast<std::size_t>(best)].cost.present;
    comparison.contrasts[i].*which = {present, loss > present * 1e-9 ? loss : Money(0)};
  }
}

void contrast_ongoing(const Scenario& scenario, const Workspace& workspace, Comparison& comparison) {
  add_downside(scenario, workspace, {.demand = 1 - kDemandFall}, &Contrast::demand_halves, comparison);
  add_downside(scenario, workspace, {.rent = 1 - kRentFall}, &Contrast::rents_fall, comparison);
  comparison.payback_against = pay_as_you_go(scenario, comparison.outcomes);
  if (comparison.payback_against < 0) return;
  const std::vector<Money> rented =
      cumulative_cost(comparison.statements[static_cast<std::size_t>(comparison.payback_against)].ledger);
  for (const std::size_t i : comparison.decision.order)
    comparison.contrasts[i].payback_month = payback_month(cumulative_cost(comparison.statements[i].ledger), rented);
}

void add_spot_discounts(const Workload& workload, const Source& spot, const Outcome& outcome, Contrast& contrast) {
  const double nodes = outcome.fleet.nodes;
  Source steady = spot;
  steady.downtime.hours_between_interruptions = {};
  steady.downtime.interruptions_per_node_day.value = spot.downtime.failures_per_node_day;
  contrast.spot_discount_needed =
      std::max(0.0, 1 - job_time(workload, steady, nodes, 0, outcome.fleet.job()).elapsed / outcome.elapsed);
  contrast.spot_discount = 1 - hourly_rate(*spot.as<Rental>(), nodes).each() / overflow_rate(spot).each();
}

std::vector<AssumedWait> assumed_waits(const Scenario& scenario, std::size_t index, const Outcome& outcome) {
  std::vector<AssumedWait> waits;
  const Option& option = scenario.options[index];
  for (const Source& source : option.sources()) {
    const auto add = [&](std::string_view key, const auto& wait, bool delivery) {
      if (wait.stated || !(wait.value > 0) || outcome.fleet.nodes_of(option, source) == 0) return;
      waits.push_back({source_input(scenario, index, source, key), delivery, to_days(to_hours(wait)),
                       is_late(scenario.workload, {to_hours(wait), to_hours(wait)}, outcome.elapsed)});
    };
    if (const auto* owned = source.as<Owned>()) add("lead_months", owned->lead_months, true);
    add("porting_days", source.porting_days, false);
  }
  return waits;
}

void contrast_jobs(const Scenario& scenario, const Decision& by_cost, Comparison& comparison) {
  const std::vector<Outcome>& outcomes = comparison.outcomes;
  const auto port_of = [&](std::size_t i) {
    return porting_cost(leading_source(scenario.options[i], outcomes[i].fleet));
  };
  const int unported = cheapest_that(by_cost, outcomes, [&](std::size_t i) { return port_of(i) == Money(0); });
  const auto* training = scenario.workload.as<Training>();
  for (const std::size_t i : by_cost.order) {
    const Option& option = scenario.options[i];
    Contrast& contrast = comparison.contrasts[i];
    if (option.only<Spot>()) add_spot_discounts(scenario.workload, option.base(), outcomes[i], contrast);
    contrast.waits = assumed_waits(scenario, i, outcomes[i]);
    contrast.porting = port_of(i);
    if (training == nullptr || contrast.porting == Money(0) || unported < 0) continue;
    // The bill holds the port with its contingency.
    const Money port = contrast.porting * (1 + leading_source(option, outcomes[i].fleet).contingency_share);
    const Money saving =
        outcomes[static_cast<std::size_t>(unported)].cost.present - (outcomes[i].cost.present - port / training->runs);
    contrast.porting_against = unported;
    if (saving > Money(0)) contrast.repaid_after_runs = round_up(port / saving);
  }
}

int winner_without_allowances(Scenario scenario, const Workspace& workspace) {
  scenario.finance.allowances.clear();
  return decide(scenario.options, evaluate(scenario, workspace), objective_of(scenario)).winner;
}

}  // namespace

std::vector<Money> cumulative_cost(const Ledger& ledger) {
  std::vector<Money> sums = costs_by_month(ledger);
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  return sums;
}

Comparison compare(const Scenario& scenario, const Workspace& workspace) {
  Comparison comparison{.outcomes = evaluate(scenario, workspace)};
  comparison.decision = decide(scenario.options, comparison.outcomes, objective_of(scenario));
  const Decision by_cost = decide(scenario.options, comparison.outcomes, Objective::cost);
  comparison.cheapest = by_cost.winner;
  if (!scenario.finance.allowances.empty())
    comparison.winner_without_allowances = winner_without_allowances(scenario, workspace);
  comparison.contrasts.resize(scenario.options.size());
  comparison.statements.resize(scenario.options.size());
  for (const std::size_t i : by_cost.order)
    comparison.statements[i] = build_statement(scenario, scenario.options[i], comparison.outcomes[i].fleet);
  for (const std::size_t i : comparison.decision.rivals) {
    const auto winner = static_cast<std::size_t>(comparison.decision.winner);
    if (comparison.decision.winner >= 0 && i != winner)
      comparison.contrasts[i].gap = gap_between(scenario, {scenario.options[i], comparison.statements[i]},
                                                {scenario.options[winner], comparison.statements[winner]});
  }
  if (scenario.workload.is<Job>()) {
    contrast_jobs(scenario, by_cost, comparison);
  } else {
    contrast_ongoing(scenario, workspace, comparison);
  }
  return comparison;
}

}  // namespace flopcost

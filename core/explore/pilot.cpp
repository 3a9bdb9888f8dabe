#include "explore/pilot.hpp"

#include <algorithm>
#include <cmath>

#include "plan/fleet_limits.hpp"
#include "plan/size_job.hpp"
#include "scenario/find_offer.hpp"

namespace flopcost {
namespace {

/// A pilot is a day on four nodes, or on the fewest that hold the model: enough to cross the network.
constexpr double kPilotNodes = 4;
constexpr Hours kPilotTime{24};
/// An estimate's range is its 10th to 90th percentiles. This many times as far out is about one chance in forty.
constexpr double kPlausibleReach = 1.5;

bool is_plausible(const Flip& flip, const SpeedInputs& speed) {
  const auto reach = [&](double multiple) { return flip.current * std::pow(multiple, kPlausibleReach); };
  const auto [low, high] = std::minmax({flip.turn.value, known_or(flip.turn.unsettled_from, flip.turn.value)});
  return high >= reach(speed.evidence.low) && low <= reach(speed.evidence.high);
}

/// The source as it would be rented for a day: on demand in place of a commitment, and with no cost of the real work.
Option trial_of(const Scenario& scenario, const Option& option, const Catalog& catalog) {
  Option trial = option;
  auto& source = std::get<Source>(trial.kind);
  source.one_time_usd.value = source.porting_weeks.value = source.data_move_gb.value = 0;
  if (source.is<Commitment>()) {
    const Figures figures(catalog.figures);
    auto& rental = std::get<Rental>(source.terms);
    rental.usd_per_node_hour = {Money(on_demand_price({catalog, figures, {scenario, option}})), nullptr};
    rental.billing = OnDemand{};
    rental.offer = nullptr;
  }
  return trial;
}

}  // namespace

std::optional<Pilot> pilot_for(const Scenario& scenario, const Workspace& workspace, const Flip& flip,
                               const Outcome& outcome) {
  const Fleet& fleet = outcome.fleet;
  const Option& option = scenario.options[flip.option];
  if (!option.only<Rental>() || !option.base().speed.estimated() || !is_plausible(flip, option.base().speed))
    return std::nullopt;
  double nodes = scenario.workload.is<Inference>() ? fleet.ongoing().base.nodes : std::min(kPilotNodes, fleet.nodes);
  if (scenario.workload.is<Training>())
    nodes = std::max(nodes, fewest_nodes_that_fit(scenario, option, workspace.speeds));
  nodes = std::max(nodes, fewest_nodes(option.base()));

  const Option trial = trial_of(scenario, option, workspace.catalog);
  const Plan plan = plan_booking(trial, nodes, kPilotTime);
  Ledger ledger;
  const Money porting = porting_cost(option.base());
  const Money cost = price(plan, {}, ledger).total + porting;
  // A job that costs little more than its pilot is its own pilot.
  const bool worth_it = (cost - porting) * 2 < outcome.cost.total - porting;
  return worth_it ? std::optional(Pilot{flip, nodes, plan.pools.front().job->billed, cost, porting}) : std::nullopt;
}

}  // namespace flopcost

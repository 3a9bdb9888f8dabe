#include "decide/rank.hpp"

#include <algorithm>

#include "decide/offers.hpp"
#include "plan/evaluate.hpp"

namespace flopcost {
namespace {

/// An outside offer is worth a mention if it saves this much.
constexpr double kWorthAMention = 0.15;

double accelerators_in(const Option& option, double nodes) { return nodes * option.base().node.accelerators_per_node; }

bool is_unlinked(const Option& option, const Outcome& outcome) {
  const Instance* listing = option.is<Api>() ? nullptr : option.base().listing();
  return outcome.ok() && outcome.fleet.nodes > 1 && listing != nullptr && listing->standalone;
}

int compared_as(const Scenario& scenario, const Offer& offer) {
  const auto same = std::find_if(scenario.options.begin(), scenario.options.end(), [&](const Option& other) {
    return other.is<Source>() && other.base().offer() == &offer;
  });
  return same != scenario.options.end() ? static_cast<int>(same - scenario.options.begin()) : -1;
}

bool does_equal_work(const Scenario& scenario, const Option& offer, const Outcome& offered, const Option& winner,
                     const Outcome& won) {
  // A run is a number of hours on given chips: an hour on others, or on fewer, is not the same work.
  if (scenario.workload.is<Run>()) {
    return offer.base().node.chip == winner.base().node.chip &&
           accelerators_in(offer, offered.fleet.nodes) >= accelerators_in(winner, won.fleet.nodes);
  }
  return objective_of(scenario) == Objective::cost || offered.finish <= won.finish;
}

}  // namespace

Ranking rank_offers(const Scenario& scenario, const Workspace& workspace, const OfferVisit& visit) {
  const std::vector<Outcome> own = evaluate(scenario, workspace);
  const int winner = decide(scenario.options, own, objective_of(scenario)).winner;
  Ranking ranking;
  const auto weigh = [&](const Option& option, const Outcome& outcome, const OfferFacts& facts) {
    if (winner < 0 || !is_dependable(outcome, facts.caveats) || facts.compared_as >= 0) return;
    const auto won = static_cast<std::size_t>(winner);
    const double saving = 1 - outcome.cost.present / own[won].cost.present;
    if (saving < kWorthAMention || saving <= ranking.saving) return;
    if (!does_equal_work(scenario, option, outcome, scenario.options[won], own[won])) return;
    ranking.better_offer = static_cast<int>(ranking.outcomes.size());
    ranking.saving = saving;
  };
  for (const Instance& instance : workspace.catalog.instances) {
    const Chip* chip = workspace.catalog.find_chip(instance.accelerator);
    for (const Offer& offer : instance.offers) {
      Option option = option_for(instance, offer);
      Outcome outcome = evaluate_offer(scenario, option, chip, workspace);
      if (option.base().node.chip == nullptr) continue;
      const OfferFacts facts{caveats_of(scenario, option, outcome, workspace.catalog), is_unlinked(option, outcome),
                             compared_as(scenario, offer)};
      visit(option, outcome, facts);
      weigh(option, outcome, facts);
      if (outcome.failure) outcome.failure = {outcome.failure->why};
      if (outcome.condition) outcome.condition = {outcome.condition->why};
      ranking.outcomes.push_back(std::move(outcome));
    }
  }
  return ranking;
}

}  // namespace flopcost

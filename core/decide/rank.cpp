#include "decide/rank.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "plan/evaluate.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// An outside offer is worth a mention if it saves this much.
constexpr double kWorthAMention = 0.15;

double accelerators_in(const Option& option, double nodes) { return nodes * option.base().node.accelerators_per_node; }

bool is_unlinked(const Option& option, const Outcome& outcome) {
  const Instance* listing = option.is<Api>() ? nullptr : option.base().listing();
  return outcome.ok() && outcome.fleet.nodes > 1 && listing != nullptr && listing->standalone;
}

/// What the user has said of a chip holds for every offer of it. A `run` names no work, so an offer gets as many
/// accelerators as the option on its chip, or else as the first.
void inherit(const Scenario& scenario, const Instance& instance, Option& option) {
  const auto same_chip = std::find_if(scenario.options.begin(), scenario.options.end(), [&](const Option& other) {
    return other.is<Source>() && other.base().chip().id == instance.accelerator;
  });
  const bool found = same_chip != scenario.options.end();
  for (const Field& field : fields()) {
    if (found && field.describes_chip)
      writable(*field.input({scenario, option})) = *field.input({scenario, *same_chip});
  }
  if (!scenario.workload.is<Run>()) return;
  auto& source = std::get<Source>(option.kind);
  const Option* like = found ? &*same_chip : scenario.options.empty() ? nullptr : scenario.options.data();
  const double accelerators = like != nullptr ? accelerators_in(*like, like->as<FleetBase>()->nodes) : kUnknown;
  source.nodes.state(round_up(known_or(accelerators, instance.accelerators) / instance.accelerators));
  if (found && same_chip->base().node.accelerators_per_node == instance.accelerators)
    source.speed.steps_per_second = same_chip->base().speed.steps_per_second;
}

OfferFacts facts_of(const Scenario& scenario, const Option& option, const Outcome& outcome, const Offer& offer) {
  const auto same = std::find_if(scenario.options.begin(), scenario.options.end(), [&](const Option& other) {
    return other.is<Source>() && other.base().offer() == &offer;
  });
  return {.spot = offer.purchase == Purchase::spot,
          .marketplace = offer.marketplace,
          .unlinked = is_unlinked(option, outcome),
          .compared_as = same != scenario.options.end() ? static_cast<int>(same - scenario.options.begin()) : -1};
}

bool does_equal_work(const Scenario& scenario, const Option& offer, const Outcome& offered, const Option& winner,
                     const Outcome& won) {
  // The engine allows for the network where it knows the model. Elsewhere the work may need one.
  if (!scenario.workload.is<OnModel>() && is_unlinked(offer, offered) && !is_unlinked(winner, won)) return false;
  // A run is a number of hours on given chips: an hour on others, or on fewer, is not the same work.
  if (scenario.workload.is<Run>()) {
    return offer.base().node.chip == winner.base().node.chip &&
           accelerators_in(offer, offered.fleet.nodes) >= accelerators_in(winner, won.fleet.nodes);
  }
  return objective_of(scenario) == Objective::cost || offered.finish <= won.finish;
}

}  // namespace

Option option_for(const Instance& instance, const Offer& offer) {
  const bool committed = offer.purchase == Purchase::commitment;
  Option option;
  option.id = join({instance.provider, "/", instance.name, "/", offer.region, "/",
                    kPurchaseNames.at(static_cast<std::size_t>(offer.purchase)),
                    committed ? join({"-", format_number(offer.term_months)}) : "", offer.flexible ? "-flexible" : "",
                    offer.marketplace ? "-marketplace" : ""});
  auto& source = std::get<Source>(option.kind);
  source.path = "options." + option.id;
  Rental& rental = source.terms.emplace<Rental>(offer.purchase);
  rental.provider = {instance.provider, true};
  rental.instance = {instance.name, true};
  rental.region = {offer.region, true};
  rental.purchase.state(static_cast<double>(offer.purchase));
  rental.marketplace.state(offer.marketplace ? 1 : 0);
  if (auto* commitment = std::get_if<Commitment>(&rental.billing)) {
    commitment->term_months.state(offer.term_months);
    commitment->flexible.state(offer.flexible ? 1 : 0);
  }
  return option;
}

Ranking rank_offers(const Scenario& scenario, const Workspace& workspace, const OfferVisit& visit) {
  const std::vector<Outcome> own = evaluate(scenario, workspace);
  const int winner = decide(scenario.options, own, objective_of(scenario)).winner;
  Ranking ranking;
  const auto weigh = [&](const Option& option, const Outcome& outcome, const OfferFacts& facts) {
    if (winner < 0 || !outcome.can_win() || facts.spot || facts.marketplace || facts.compared_as >= 0) return;
    const auto won = static_cast<std::size_t>(winner);
    const double saving = 1 - outcome.cost.present / own[won].cost.present;
    if (saving < kWorthAMention || saving <= ranking.saving) return;
    if (!does_equal_work(scenario, option, outcome, scenario.options[won], own[won])) return;
    ranking.better_offer = static_cast<int>(ranking.outcomes.size());
    ranking.saving = saving;
  };
  for (const Instance& instance : workspace.catalog.instances) {
    for (const Offer& offer : instance.offers) {
      Option option = option_for(instance, offer);
      inherit(scenario, instance, option);
      Faults faults;
      resolve_option(scenario, option, workspace.catalog, faults);
      if (option.base().node.chip == nullptr) continue;
      Outcome outcome = faults.any() ? failed({Why::contradiction}) : evaluate_option(scenario, option, workspace);
      const OfferFacts facts = facts_of(scenario, option, outcome, offer);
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

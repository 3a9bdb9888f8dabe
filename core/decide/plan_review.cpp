#include "decide/plan_review.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "decide/comparison.hpp"
#include "decide/offers.hpp"
#include "decide/shortlist.hpp"
#include "plan/evaluate.hpp"

namespace flopcost {
namespace {

Stress stress_test(const Scenario& scenario, const Option& option, const Fleet& fleet, Stress stress) {
  Ledger ledger;
  stress.unchanged = price(plan_for(scenario.workload, option, fleet, stress.shock.demand),
                           market_of(scenario, stress.shock, true), ledger)
                         .present;
  const Outcome replanned = replan(scenario, option, fleet, stress.shock, Kept::signed_now, true);
  if (!replanned.ok()) return stress;
  // Each is free to do as the one before it does.
  stress.replanned = Money(std::fmin(stress.unchanged.value(), replanned.cost.present.value()));
  const Outcome foreseen = replan(scenario, option, replanned.fleet, stress.shock, Kept::nothing, true);
  stress.foreseen = Money(std::fmin(stress.replanned.value(), foreseen.cost.present.value()));
  return stress;
}

}  // namespace

PlanReview review_plan(const Scenario& scenario, const Option& option, const Fleet& fleet) {
  PlanReview review;
  for (std::size_t policy = 0; policy < review.policies.size(); ++policy)
    review.policies.at(policy) = plan_by_policy(scenario, option, fleet, static_cast<Policy>(policy));
  for (const Stress& stress :
       {Stress{"demand_halves", {.demand = 1 - kDemandFall}}, Stress{"demand_doubles", {.demand = 2}},
        Stress{"rents_fall", {.rent = 1 - kRentFall}}, Stress{"rents_rise", {.rent = 1 + kRentFall}}})
    review.stresses.push_back(stress_test(scenario, option, fleet, stress));
  return review;
}

std::vector<Option> shortlisted_sources(const Scenario& scenario, const Workspace& workspace) {
  Scenario bare = scenario;
  bare.options.clear();
  Faults none;
  const Shortlist list = shortlist_for(bare, workspace, none);
  std::vector<Option> sources;
  for (const Option& option : list.scenario.options) {
    if (option.is<Source>() && !why_unusable({list.scenario, option}, workspace.catalog)) sources.push_back(option);
  }
  for (const Option& option : list.scenario.options) {
    const Offer* listed = option.is<Source>() ? option.base().offer() : nullptr;
    if (listed == nullptr) continue;
    for (const Offer& offer : option.base().listing()->offers) {
      const bool plain = (offer.purchase == Purchase::on_demand || offer.purchase == Purchase::commitment) &&
                         !offer.flexible && !offer.marketplace && known(offer.usd_per_node_hour);
      const std::string id =
          join({option.id, "-", offer.purchase == Purchase::commitment ? format_number(offer.term_months) : "hourly"});
      const auto same = [&](const Option& other) { return other.id == id || other.base().offer() == &offer; };
      if (!plain || offer.region != listed->region || sources.size() == kMostSources ||
          std::any_of(sources.begin(), sources.end(), same))
        continue;
      sources.emplace_back(option_for(*option.base().listing(), offer)).id = id;
    }
  }
  return sources;
}

}  // namespace flopcost

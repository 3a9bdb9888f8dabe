#include "decide/decision.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "plan/job.hpp"

namespace flopcost {
namespace {

int find_twin(std::span<const Option> options, std::span<const Outcome> outcomes, std::size_t hybrid,
              Objective objective) {
  const Outcome& mix = outcomes[hybrid];
  for (std::size_t other = 0; other < outcomes.size(); ++other) {
    const Outcome& pure = outcomes[other];
    if (!options[other].is<Hybrid>() && !options[other].is<Planned>() && pure.ok() && pure.can_win() == mix.can_win() &&
        same_score(pure.cost.present.value(), mix.cost.present.value()) &&
        same_score(score(objective, pure), score(objective, mix)))
      return static_cast<int>(other);
  }
  return -1;
}

/// A plan that gains nothing on one of the options that it mixes is no rival to that option.
int find_plans_twin(std::span<const Option> options, std::span<const Outcome> outcomes, std::size_t plan) {
  int best = -1;
  Money least = outcomes[plan].cost.present + Money(1e-9 * std::abs(outcomes[plan].cost.present.value()));
  for (std::size_t other = 0; other < outcomes.size(); ++other) {
    if (!options[other].is<Source>() || !outcomes[other].can_win() || !(outcomes[other].cost.present < least)) continue;
    least = outcomes[other].cost.present;
    best = static_cast<int>(other);
  }
  return best;
}

void weigh_constraints(std::span<const Outcome> outcomes, Decision& decision) {
  Money least(kUnlimited);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].ruled_out_present < least) {
      least = outcomes[i].ruled_out_present;
      decision.ruled_out = static_cast<int>(i);
    }
  }
  decision.cost_of_constraints = std::max(Money(0), outcomes[decision.order[0]].cost.present - least);
}

}  // namespace

Objective objective_of(const Scenario& scenario) {
  return known(budget_of(scenario.workload)) ? Objective::time : Objective::cost;
}

bool same_score(double a, double b) { return std::abs(a - b) <= 1e-9 * std::abs(a); }

double score(Objective objective, const Outcome& outcome) {
  return objective == Objective::time ? outcome.finish.value() : outcome.cost.present.value();
}

Decision decide(std::span<const Option> options, std::span<const Outcome> outcomes, Objective objective) {
  Decision decision{.objective = objective, .twin_of = std::vector<int>(outcomes.size(), -1)};
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i].ok()) continue;
    decision.order.push_back(i);
    if (options.empty() || options[i].is<Source>() || options[i].is<Api>()) continue;
    const auto* plan = options[i].as<Planned>();
    const bool unbound = options[i].borrows() && plan->orders.empty() && !known(plan->max_committed_usd);
    decision.twin_of[i] = unbound ? find_plans_twin(options, outcomes, i) : find_twin(options, outcomes, i, objective);
  }
  // A twin comes straight after its double, whichever way rounding fell.
  const auto place = [&](std::size_t i) {
    const std::size_t original = decision.twin_of[i] < 0 ? i : static_cast<std::size_t>(decision.twin_of[i]);
    const Outcome& outcome = outcomes[original];
    // Of two that credits pay for in full, the one that uses less of them is the better.
    const double price = outcome.cost.present == Money(0) ? outcome.cost.price.value() : 0;
    return std::tuple(!outcome.can_win(), score(objective, outcome), outcome.cost.present.value(), price, original,
                      original != i, i);
  };
  std::sort(decision.order.begin(), decision.order.end(),
            [&](std::size_t a, std::size_t b) { return place(a) < place(b); });
  for (const std::size_t i : decision.order) {
    if (decision.twin_of[i] < 0) decision.rivals.push_back(i);
  }
  if (decision.order.empty() || !outcomes[decision.order[0]].can_win()) return decision;

  decision.winner = static_cast<int>(decision.order[0]);
  const double best = score(objective, outcomes[decision.order[0]]);
  for (const std::size_t rival : std::span(decision.rivals).subspan(1)) {
    if (!outcomes[rival].can_win()) break;
    const double other = score(objective, outcomes[rival]);
    if (decision.runner_up < 0) {
      decision.runner_up = static_cast<int>(rival);
      decision.margin = same_score(best, other) ? 0 : 1 - best / other;
    }
    if (same_score(best, other)) decision.ties.push_back(rival);
  }
  weigh_constraints(outcomes, decision);
  return decision;
}

int pay_as_you_go(const Scenario& scenario, std::span<const Outcome> outcomes) {
  const std::vector<Option>& options = scenario.options;
  const Decision by_cost = decide(options, outcomes, Objective::cost);
  const int dependable = cheapest_that(
      by_cost, outcomes, [&](std::size_t i) { return options[i].only<OnDemand>() || options[i].is<Api>(); });
  return dependable >= 0 ? dependable
                         : cheapest_that(by_cost, outcomes, [&](std::size_t i) { return options[i].only<Spot>(); });
}

}  // namespace flopcost

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

enum class Objective : std::uint8_t { cost, time };

/// Under a budget every option spends about the same, so the contest is over time.
Objective objective_of(const Scenario& scenario);
/// Less is better. It is unknown for an option that is not ok.
double score(Objective objective, const Outcome& outcome);
/// Equal but for rounding.
bool same_score(double a, double b);

/// Options are named by their index, and -1 is none.
struct Decision {
  Objective objective = Objective::cost;
  /// Those that are ok, best first and conditional ones last.
  std::vector<std::size_t> order;
  /// For each option: the plain one that it has come out the same as, if it is such a hybrid.
  std::vector<int> twin_of;
  /// The order without twins, which are no rivals.
  std::vector<std::size_t> rivals;
  int winner = -1;
  int runner_up = -1;
  /// The share of the runner-up's score that the winner saves, and the rivals that do exactly as well.
  double margin = kUnknown;
  std::vector<std::size_t> ties;
  /// The cheapest option that a constraint rules out, and how much more the winner costs.
  int ruled_out = -1;
  Money cost_of_constraints;
};

/// The one place that picks a winner. `options` may be empty where none is a hybrid.
Decision decide(std::span<const Option> options, std::span<const Outcome> outcomes, Objective objective);

/// The cheapest that can win among the options for which `matches(index)` holds.
template <class Matches>
int cheapest_that(const Decision& by_cost, std::span<const Outcome> outcomes, Matches matches) {
  for (const std::size_t index : by_cost.order) {
    if (outcomes[index].can_win() && matches(index)) return static_cast<int>(index);
  }
  return -1;
}

/// The cheapest option that ties up no money: on demand or an API, or failing those spot.
int pay_as_you_go(const Scenario& scenario, std::span<const Outcome> outcomes);

}  // namespace flopcost

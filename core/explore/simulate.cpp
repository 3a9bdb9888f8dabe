#include "explore/simulate.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "decide/decision.hpp"
#include "explore/uncertainty.hpp"
#include "explore/what_if.hpp"
#include "plan/job.hpp"

namespace flopcost {
namespace {

/// A scenario whose uncertain inputs can be set to any draw.
class World {
 public:
  World(const Scenario& resolved, const Catalog& catalog)
      : editor_(resolved, catalog), groups_(uncertainties(resolved, catalog, false)) {
    for (const UncertainGroup& group : groups_) {
      streams_.emplace_back(resolved.seed, group.name);
      for (const Uncertain& input : group.inputs) moves_layouts_ = moves_layouts_ || input.address.field->moves_layout;
    }
  }

  /// Null if the inputs that were drawn contradict one another.
  const Scenario* draw(int index) {
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const double share = streams_[i].uniform(static_cast<std::uint64_t>(index));
      const double normal = normal_quantile(share);
      for (const Uncertain& input : groups_[i].inputs) editor_.set(input.address, input.at(share, normal), input.as);
    }
    return editor_.scenario();
  }

  [[nodiscard]] bool moves_layouts() const { return moves_layouts_; }

 private:
  Editor editor_;
  std::vector<UncertainGroup> groups_;
  std::vector<RandomStream> streams_;
  bool moves_layouts_ = false;
};

double percentile(std::vector<double>& costs, double share) {
  const auto nth =
      costs.begin() + static_cast<std::ptrdiff_t>(std::round(share * static_cast<double>(costs.size() - 1)));
  std::nth_element(costs.begin(), nth, costs.end());
  return *nth;
}

/// A tie is shared.
void credit_winners(const std::vector<std::size_t>& rivals, const std::vector<std::vector<double>>& costs,
                    std::vector<Odds>& odds) {
  double lowest = kUnlimited;
  for (const std::size_t i : rivals) lowest = std::min(lowest, costs[i].back());
  const auto wins = [&](std::size_t i) { return costs[i].back() == lowest && lowest != kUnlimited; };
  const auto winners = static_cast<double>(std::count_if(rivals.begin(), rivals.end(), wins));
  for (const std::size_t i : rivals) odds[i].chance_cheapest += wins(i) ? 1 / winners : 0;
}

}  // namespace

Simulation simulate(const Scenario& scenario, const Workspace& workspace, int draws) {
  const std::vector<Outcome> outcomes = evaluate(scenario, workspace);
  const Decision decision = decide(scenario.options, outcomes, Objective::cost);
  std::vector<std::size_t> rivals = decision.rivals;
  std::erase_if(rivals, [&](std::size_t i) { return !outcomes[i].can_win(); });
  Simulation simulation{.leader = decision.winner, .options = std::vector<Odds>(outcomes.size())};
  std::vector<std::vector<double>> costs(outcomes.size());
  std::vector<double> late(outcomes.size());

  World world(scenario, workspace.catalog);
  Ledger ledger;
  for (int index = 0; index < draws; ++index) {
    const Scenario* drawn = world.draw(index);
    for (const std::size_t i : decision.order) {
      // A draw in which the option cannot do the work counts as dearer than any other, and as late.
      double& cost = costs[i].emplace_back(kUnlimited);
      if (drawn == nullptr) continue;
      const Option& option = drawn->options[i];
      const Fleet& fleet = outcomes[i].fleet;
      const Plan plan = world.moves_layouts()
                            ? plan_for(drawn->workload, option, refit(drawn->workload, option, fleet, workspace.speeds))
                            : plan_for(drawn->workload, option, fleet);
      late[i] += !known(plan.end) || is_late(drawn->workload, stated_wait(option) + to_hours(plan.end)) ? 1 : 0;
      if (known(plan.end)) cost = known_or(price(plan, market_of(*drawn), ledger).present.value(), kUnlimited);
    }
    credit_winners(rivals, costs, simulation.options);
  }

  for (const std::size_t i : decision.order) {
    Odds& odds = simulation.options[i];
    odds = {percentile(costs[i], 0.1), percentile(costs[i], 0.5), percentile(costs[i], 0.9),
            odds.chance_cheapest / draws, known(deadline_of(scenario.workload)) ? late[i] / draws : kUnknown};
  }
  simulation.too_close = rivals.size() > 1 && simulation.options[rivals[0]].chance_cheapest < kClearWin;
  return simulation;
}

}  // namespace flopcost

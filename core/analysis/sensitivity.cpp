#include "analysis/sensitivity.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/uncertainty.hpp"
#include "analysis/what_if.hpp"

namespace flopcost {

Sensitivity sensitivity(const Scenario& scenario, const Workbench& bench) {
  const std::vector<Outcome> outcomes = evaluate(scenario, bench);
  const std::vector<std::size_t> order = standings(scenario, outcomes);
  if (order.size() < 2) return {};
  Sensitivity result{.first = static_cast<int>(order[0]),
                     .second = static_cast<int>(order[1]),
                     .gap = outcomes[order[1]].cost.present - outcomes[order[0]].cost.present};

  for (UncertainGroup& group : uncertainties(scenario, bench.catalog, true)) {
    std::erase_if(group.inputs, [&](const Uncertain& input) {
      const int option = input.address.option;
      return option >= 0 && option != result.first && option != result.second;
    });
    if (group.inputs.empty()) continue;
    const auto gap_at = [&](double Uncertain::*end) {
      std::vector<std::pair<Address, double>> changes;
      changes.reserve(group.inputs.size());
      for (const Uncertain& input : group.inputs) changes.emplace_back(input.address, input.*end);
      WhatIf changed(scenario, bench);
      changed.nudge(changes);
      return changed.outcome(order[1]).cost.present - changed.outcome(order[0]).cost.present;
    };
    const Uncertain& named = group.inputs[0];
    result.swings.push_back({named.address, named.low, named.high, gap_at(&Uncertain::low), gap_at(&Uncertain::high)});
  }

  const auto size = [&](const Swing& swing) {
    const auto [least, most] =
        std::minmax({known_or(swing.gap_at_low, result.gap), result.gap, known_or(swing.gap_at_high, result.gap)});
    return most - least;
  };
  std::erase_if(result.swings,
                [&](const Swing& swing) { return size(swing) < 0.005 && known(swing.gap_at_low + swing.gap_at_high); });
  std::stable_sort(result.swings.begin(), result.swings.end(),
                   [&](const Swing& a, const Swing& b) { return size(a) > size(b); });
  return result;
}

}  // namespace flopcost

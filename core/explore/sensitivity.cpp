#include "explore/sensitivity.hpp"

#include <algorithm>
#include <cmath>

#include "decide/decision.hpp"
#include "explore/uncertainty.hpp"
#include "explore/what_if.hpp"

namespace flopcost {

Sensitivity sensitivity(const Scenario& scenario, const Workspace& workspace) {
  const std::vector<Outcome> outcomes = evaluate(scenario, workspace);
  const std::vector<std::size_t> order = decide(scenario.options, outcomes, Objective::cost).rivals;
  if (order.size() < 2) return {};
  Sensitivity result{.first = static_cast<int>(order[0]),
                     .second = static_cast<int>(order[1]),
                     .gap = (outcomes[order[1]].cost.present - outcomes[order[0]].cost.present).value()};

  for (UncertainGroup& group : uncertainties(scenario, workspace.catalog, true)) {
    // Another option's input counts too where a default of one of the two follows it.
    std::erase_if(group.inputs, [&](const Uncertain& input) {
      const Lever lever{input.address, {}};
      return !lever.moves(scenario, order[0]) && !lever.moves(scenario, order[1]);
    });
    if (group.inputs.empty()) continue;
    const auto gap_at = [&](double Spread::*end) {
      Editor editor(scenario, workspace.catalog);
      for (const Uncertain& input : group.inputs) input.set(editor, input.spread.*end);
      const Money first = outcome_in(editor, order[0], workspace).cost.present;
      return (outcome_in(editor, order[1], workspace).cost.present - first).value();
    };
    const Uncertain& named = group.inputs[0];
    result.swings.push_back(
        {named.address, named.spread.low, named.spread.high, gap_at(&Spread::low), gap_at(&Spread::high)});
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

#include "explore/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "decide/decision.hpp"

namespace flopcost {
namespace {

/// Beyond this many, a crossing is given as the first step at which the order has changed.
constexpr std::size_t kMostSharpenedInSweep = 64;

/// Straight lines and halving take turns: most gaps are straight, and a step needs halving.
void sharpen(CurveCrossing& crossing, const Sweep& sweep, Editor& editor, const Workspace& workspace,
             const Lever& lever, bool search) {
  const auto gap_at = [&](std::size_t i) {
    return sweep.present[crossing.lower][i] - sweep.present[crossing.higher][i];
  };
  double before = sweep.values[crossing.before];
  double gap_before = gap_at(crossing.before);
  double gap_after = gap_at(crossing.after);
  crossing.x = sweep.values[crossing.after];
  crossing.y = sweep.present[crossing.lower][crossing.after];
  for (int turn = 0; search && turn < 100 && std::abs(crossing.x - before) > 1e-8 * std::abs(crossing.x); ++turn) {
    const double along = turn % 3 == 0 && known(gap_before) ? gap_before / (gap_before - gap_after) : 0.5;
    const double value = snap(*lever.input.field, std::lerp(before, crossing.x, along));
    if (value == before || value == crossing.x) {
      if (along == 0.5) return;
      continue;
    }
    editor.set(lever, value);
    const double lower = outcome_in(editor, crossing.lower, workspace).cost.present.value();
    const double gap = lower - outcome_in(editor, crossing.higher, workspace).cost.present.value();
    const bool tie = std::abs(gap) <= 1e-12 * std::abs(lower);
    if (tie || gap < 0) {
      crossing.x = value, crossing.y = lower, gap_after = gap;
      if (tie) return;
    } else {
      before = value, gap_before = gap;
    }
  }
}

}  // namespace

void extend(Sweep& sweep, const Scenario& scenario, Editor& editor, const Workspace& workspace, const Lever& lever,
            std::span<const double> values) {
  std::vector<Outcome> outcomes(scenario.options.size());
  std::vector<bool> moved(outcomes.size());
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i] = lever.moves(scenario, i);
  sweep.present.resize(outcomes.size());
  bool others_hold = false;
  for (const double value : values) {
    editor.set(lever, value);
    const Scenario* changed = editor.scenario();
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!others_hold || moved[i] || changed == nullptr) outcomes[i] = outcome_in(editor, i, workspace);
      sweep.present[i].push_back(outcomes[i].cost.present.value());
    }
    others_hold = changed != nullptr;
    sweep.values.push_back(value);
    sweep.cheapest.push_back(decide(scenario.options, outcomes, Objective::cost).winner);
    sweep.winner.push_back(changed != nullptr ? decide(scenario.options, outcomes, objective_of(*changed)).winner : -1);
  }
}

std::vector<CurveCrossing> crossings_of(const Sweep& sweep, std::size_t from, const Scenario& scenario, Editor& editor,
                                        const Workspace& workspace, const Lever& lever) {
  std::vector<CurveCrossing> crossings = find_crossings(sweep.values, sweep.present);
  std::erase_if(crossings, [&](const CurveCrossing& crossing) { return crossing.after < from; });
  // A plan that mixes the other options only ever touches their lines, and is slow to ask.
  const auto mixes_others = [&](std::size_t option) { return scenario.options[option].borrows(); };
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    const bool search =
        i < kMostSharpenedInSweep && !mixes_others(crossings[i].lower) && !mixes_others(crossings[i].higher);
    sharpen(crossings[i], sweep, editor, workspace, lever, search);
  }
  return crossings;
}

}  // namespace flopcost

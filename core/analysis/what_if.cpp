#include "analysis/what_if.hpp"

#include <algorithm>
#include <cmath>

#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

std::vector<SweepCrossing> find_crossings(const std::vector<std::vector<double>>& present,
                                          std::span<const double> values) {
  std::vector<SweepCrossing> crossings;
  for (std::size_t a = 0; a < present.size(); ++a) {
    for (std::size_t b = a + 1; b < present.size(); ++b) {
      // The last step at which the two differed: a tie is a crossing only if they part the other way.
      std::size_t last = values.size();
      for (std::size_t i = 0; i < values.size(); ++i) {
        const double gap = present[a][i] - present[b][i];
        if (!known(gap)) last = values.size();
        if (!(std::abs(gap) > 1e-9 * present[a][i])) continue;
        const double before = last < values.size() ? present[a][last] - present[b][last] : 0;
        if (before * gap < 0) {
          const double along = before / (before - gap);
          crossings.push_back(
              {std::lerp(values[last], values[i], along), std::lerp(present[a][last], present[a][i], along), a, b});
        }
        last = i;
      }
    }
  }
  return crossings;
}

}  // namespace

void WhatIf::state(const Address& address, double value) {
  address.input(scenario_).state(snap(*address.field, value));
  Faults faults;
  if (address.option >= 0 && checked_) {
    resolve_option(scenario_, scenario_.options[static_cast<std::size_t>(address.option)], bench_.catalog, faults);
  } else {
    resolve(scenario_, bench_.catalog, faults);
  }
  contradicts_ = faults.any();
  checked_ = !contradicts_;
}

void WhatIf::state(const Lever& lever, double value) {
  state(lever.input, value);
  for (const Address& other : lever.with) state(other, value);
}

void WhatIf::nudge(std::span<const std::pair<Address, double>> changes) {
  std::vector<std::pair<Address, double>> plain;
  for (const auto& [address, value] : changes) {
    const Input& input = address.input(scenario_);
    if (input.stated || !known(input) || address.field->moves_layout || address.field->key == "life_months") {
      state(address, value);
    } else {
      plain.emplace_back(address, value);
    }
  }
  // Last, because stating an input puts every default back.
  for (const auto& [address, value] : plain) address.input(scenario_).value = snap(*address.field, value);
}

Outcome WhatIf::outcome(std::size_t option) {
  return contradicts_ ? infeasible("These inputs contradict one another.")
                      : evaluate_option(scenario_, scenario_.options[option], bench_);
}

Sweep sweep(const Scenario& scenario, const Workbench& bench, const Lever& lever, std::span<const double> values) {
  Sweep result{.present = std::vector<std::vector<double>>(scenario.options.size())};
  std::vector<Outcome> outcomes(scenario.options.size());
  WhatIf changed(scenario, bench);
  bool others_hold = false;
  for (const double value : values) {
    changed.state(lever, value);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!others_hold || lever.moves(i)) outcomes[i] = changed.outcome(i);
      result.present[i].push_back(outcomes[i].cost.present);
    }
    others_hold = others_hold || !changed.contradicts();
    result.cheapest.push_back(cheapest(scenario, outcomes));
  }
  result.crossings = find_crossings(result.present, values);
  return result;
}

}  // namespace flopcost

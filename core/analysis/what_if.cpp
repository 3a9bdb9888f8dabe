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

double snap(const Field& field, double value) {
  return std::clamp(field.type == FieldType::whole ? std::round(value) : value, field.min, field.max);
}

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

void WhatIf::nudge(const Address& address, double value) {
  Input& input = address.input(scenario_);
  if (input.stated || !known(input) || address.field->moves_layout || address.field->key == "life_months")
    return state(address, value);
  input.value = snap(*address.field, value);
}

Outcome WhatIf::outcome(std::size_t option) {
  return contradicts_ ? infeasible("These inputs contradict one another.")
                      : evaluate_option(scenario_, scenario_.options[option], bench_);
}

std::vector<Outcome> WhatIf::outcomes() {
  std::vector<Outcome> all;
  all.reserve(scenario_.options.size());
  for (std::size_t i = 0; i < scenario_.options.size(); ++i) all.push_back(outcome(i));
  return all;
}

Sweep sweep(const Scenario& scenario, const Workbench& bench, const Address& input, std::span<const double> values) {
  Sweep result{.present = std::vector<std::vector<double>>(scenario.options.size())};
  std::vector<Outcome> outcomes;
  WhatIf changed(scenario, bench);
  bool others_hold = false;
  for (const double value : values) {
    changed.state(input, value);
    if (others_hold) {
      const auto option = static_cast<std::size_t>(input.option);
      outcomes[option] = changed.outcome(option);
    } else {
      outcomes = changed.outcomes();
      others_hold = input.option >= 0 && !changed.contradicts();
    }
    for (std::size_t i = 0; i < outcomes.size(); ++i) result.present[i].push_back(outcomes[i].cost.present);
    result.cheapest.push_back(cheapest(scenario, outcomes));
  }
  result.crossings = find_crossings(result.present, values);
  return result;
}

}  // namespace flopcost

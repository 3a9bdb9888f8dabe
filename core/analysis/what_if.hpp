#pragma once

#include <span>
#include <utility>
#include <vector>

#include "analysis/evaluate.hpp"
#include "analysis/lever.hpp"

namespace flopcost {

inline constexpr std::size_t kMostSteps = 2000;
inline constexpr std::size_t kMostMapCells = 10'000;

/// A copy of a resolved scenario with some inputs changed, run through the same pipeline.
class WhatIf {
 public:
  WhatIf(Scenario scenario, const Workbench& bench) : scenario_(std::move(scenario)), bench_(bench) {}

  /// As if the user had typed it, so that defaults which follow from it move too.
  void state(const Address& address, double value);
  void state(const Lever& lever, double value);
  /// Moves each value alone where that is enough, so that an assumption stays an assumption.
  void nudge(std::span<const std::pair<Address, double>> changes);

  /// Infeasible if the changed inputs contradict one another.
  Outcome outcome(std::size_t option);
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] bool contradicts() const { return contradicts_; }

 private:
  Scenario scenario_;
  Workbench bench_;
  bool contradicts_ = false;
  /// The whole was last found sound, so a change to one option needs only that one resolved again.
  bool checked_ = false;
};

struct SweepCrossing {
  double value;
  double present;
  std::size_t first;
  std::size_t second;
};

struct Sweep {
  /// By option, then by value; unknown where the option is not ok.
  std::vector<std::vector<double>> present;
  std::vector<int> cheapest;
  std::vector<SweepCrossing> crossings;
};

/// Chooses every option's fleet afresh at each value.
Sweep sweep(const Scenario& scenario, const Workbench& bench, const Lever& lever, std::span<const double> values);

}  // namespace flopcost

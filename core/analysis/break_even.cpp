#include "analysis/break_even.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace flopcost {
namespace {

constexpr int kGridSteps = 32;
constexpr int kEdgeSteps = 12;

std::vector<double> starting_grid(const Field& field, double near) {
  std::vector<double> grid{field.min, field.max};
  const double smallest = field.min > 0 ? field.min : field.max * 1e-9;
  for (int step = 0; step <= kGridSteps; ++step) {
    const double along = static_cast<double>(step) / kGridSteps;
    grid.push_back(smallest * std::pow(field.max / smallest, along));
    grid.push_back(std::lerp(known_or(field.usual_min, field.min), known_or(field.usual_max, field.max), along));
    if (field.min < 0) grid.push_back(field.min * along);
  }
  if (known(near)) {
    for (const double by : {0.0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 0.12, 0.18, 0.27, 0.4, 0.6, 1.0}) {
      grid.push_back(near * (1 + by));
      grid.push_back(near / (1 + by));
    }
  }
  return grid;
}

class Search {
 public:
  Search(const Scenario& scenario, const Workbench& bench, const Lever& lever, std::size_t first, std::size_t second)
      : changed_(scenario, bench), lever_(lever), field_(*lever.input.field), options_{first, second} {
    for (std::size_t side = 0; side < 2; ++side) {
      if (!moves(side)) unmoved_.at(side) = changed_.outcome(options_.at(side)).cost.present;
    }
  }

  BreakEven run(double near) {
    for (const double value : starting_grid(field_, near)) sign_at(value);
    approach_edges();
    BreakEven result;
    const std::map<double, double> grid = signs_;
    auto last = grid.end();
    for (auto point = grid.begin(); point != grid.end(); ++point) {
      if (!known(point->second)) last = grid.end();
      result.ever_compared = result.ever_compared || known(point->second);
      if (!(std::abs(point->second) == 1)) continue;
      if (last != grid.end() && last->second != point->second)
        result.crossings.push_back({bisect(last->first, point->first), point->second < 0});
      result.always_cheaper = static_cast<int>(options_.at(point->second < 0 ? 0 : 1));
      last = point;
    }
    if (result.crossings.empty()) add_tie_at_a_limit(grid, result);
    if (!result.crossings.empty()) result.always_cheaper = -1;
    return result;
  }

 private:
  [[nodiscard]] bool moves(std::size_t side) const { return lever_.moves(options_.at(side)); }

  /// Of the first's cost less the second's; unknown where either is not priced.
  double sign_at(double value) {
    const auto [entry, added] = signs_.try_emplace(snap(field_, value));
    if (!added) return entry->second;
    changed_.state(lever_, value);
    const auto cost = [&](std::size_t side) {
      return moves(side) ? changed_.outcome(options_.at(side)).cost.present : unmoved_.at(side);
    };
    const double first = cost(0);
    const double gap = first - cost(1);
    return entry->second = !known(gap) ? kUnknown : std::abs(gap) <= 1e-13 * first ? 0 : std::copysign(1.0, gap);
  }

  /// A crossing may hide between the last priced point and the edge at which an option stops being feasible.
  void approach_edges() {
    const std::map<double, double> grid = signs_;
    for (auto left = grid.begin(), right = std::next(left); right != grid.end(); left = right++) {
      if (known(left->second) == known(right->second)) continue;
      double priced = known(left->second) ? left->first : right->first;
      double unpriced = known(left->second) ? right->first : left->first;
      for (int step = 0; step < kEdgeSteps; ++step) {
        const double middle = (priced + unpriced) / 2;
        (known(sign_at(middle)) ? priced : unpriced) = middle;
      }
    }
  }

  /// The first value at which the order of `low` no longer holds.
  double bisect(double low, double high) {
    const double before = sign_at(low);
    for (int step = 0; step < 80 && high - low > 1e-9 * std::max(std::abs(low), std::abs(high)); ++step) {
      const double middle = snap(field_, (low + high) / 2);
      if (middle <= low || middle >= high) break;
      (sign_at(middle) == before ? low : high) = middle;
    }
    return high;
  }

  /// Two options may meet exactly at a limit, as at a utilisation of 1, where there is no other side to cross to.
  static void add_tie_at_a_limit(const std::map<double, double>& grid, BreakEven& result) {
    const auto top = grid.rbegin();
    if (top->second == 0 && std::abs(std::next(top)->second) == 1)
      result.crossings.push_back({top->first, std::next(top)->second > 0});
  }

  WhatIf changed_;
  const Lever& lever_;
  const Field& field_;
  std::array<std::size_t, 2> options_;
  std::array<double, 2> unmoved_{};
  std::map<double, double> signs_;
};

}  // namespace

double distance(double a, double b) { return a > 0 && b > 0 ? std::abs(std::log(a / b)) : std::abs(a - b); }

BreakEven break_even(const Scenario& scenario, const Workbench& bench, const Lever& lever, std::size_t first,
                     std::size_t second, double near) {
  return Search(scenario, bench, lever, first, second).run(near);
}

}  // namespace flopcost

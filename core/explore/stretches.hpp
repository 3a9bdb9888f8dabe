#pragma once

#include <cstdint>
#include <vector>

#include "decide/decision.hpp"
#include "explore/what_if.hpp"

namespace flopcost {

/// Which of two options is ahead, or which alone is ok.
enum class Lead : std::uint8_t { first, second, equal, only_first, only_second, neither };

/// Both ends were evaluated, and have this lead.
struct Stretch {
  double from = 0;
  double to = 0;
  Lead lead = Lead::neither;

  [[nodiscard]] bool is_point() const { return std::abs(to - from) <= 1e-7 * std::abs(to); }
};

struct Contest {
  Lever lever;
  std::size_t first = 0;
  std::size_t second = 0;
  Objective objective = Objective::cost;
  /// The input's present value, which may be unknown.
  double current = kUnknown;
  /// So many changes of lead, those beside the longest stretches first, are found to nine digits; the rest to three.
  std::size_t sharp_edges = 8;
};

/// Divides the input's whole range by which option leads, in rising order.
///
/// Costs move in steps, so two curves may cross many times between two samples that agree. But each curve keeps one
/// direction, so the ends of an interval bound it: an interval is halved until those bounds no longer overlap.
std::vector<Stretch> find_stretches(const Scenario& scenario, const Workspace& workspace, const Contest& contest);

/// How far apart two values of an input are, as a ratio where both are positive.
double distance(double a, double b);

}  // namespace flopcost

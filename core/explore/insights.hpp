#pragma once

#include <optional>
#include <vector>

#include "explore/hinges.hpp"
#include "explore/turn.hpp"

namespace flopcost {

enum class FlipKind : std::uint8_t { throughput, utilization, price, traffic, runs };

/// A value beyond which `option` beats `against`.
struct Flip {
  FlipKind kind = FlipKind::price;
  std::size_t option = 0;
  std::size_t against = 0;
  Lever lever;
  Turn turn;
  double current = kUnknown;
  /// How far off it is, in widths of the input's plausible range.
  double remoteness = 0;
  double usd_per_accelerator_hour = kUnknown;
  double runs = kUnknown;
  double months = kUnknown;
};

/// `option` beats `against` at no value of the input.
struct Never {
  FlipKind kind = FlipKind::traffic;
  std::size_t option = 0;
  std::size_t against = 0;
  Address input;
};

/// The benchmark that would settle a flip of speed.
struct Pilot {
  Flip flip;
  double nodes = 0;
  Hours length;
  /// With the port that must come first.
  Money cost;
  Money porting;
};

struct Insights {
  /// Nearest first.
  std::vector<Flip> flips;
  std::vector<Never> nevers;
  std::vector<Hinge> hinges;
  std::optional<Pilot> pilot;
};

/// What would change the decision, in its own measure.
Insights find_insights(const Scenario& scenario, const Workspace& workspace);

}  // namespace flopcost

#pragma once

#include <utility>
#include <vector>

#include "explore/what_if.hpp"

namespace flopcost {

/// A doubtful figure that decides the answer, and the answer without it.
struct Hinge {
  enum class Kind : std::uint8_t { resale, old_price, repricing };

  Kind kind = Kind::resale;
  /// What to type in, and the share by which that moves a price.
  std::vector<std::pair<Address, double>> edits;
  double share = kUnknown;
  /// The winner now; and the winner then, with its present cost.
  std::size_t option = 0;
  std::size_t winner = 0;
  Money present;
};

std::vector<Hinge> find_hinges(const Scenario& scenario, const Workspace& workspace, std::span<const Outcome> outcomes);

}  // namespace flopcost

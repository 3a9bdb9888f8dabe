#pragma once

#include <vector>

#include "scenario/paths.hpp"

namespace flopcost {

/// What an analysis moves: one input, and the same field of any other options that take its value.
struct Lever {
  Address input;
  std::vector<Address> with;

  [[nodiscard]] bool holds(const Address& address) const;
  /// Whether it can change the cost of this option.
  [[nodiscard]] bool moves(std::size_t option) const;
};

/// Whether one input is a plain option's, and the other is the same figure for the same machine as part of a hybrid.
/// Moving either alone would let the hybrid buy at a price that nobody else gets.
bool are_copies(const Scenario& scenario, const Address& a, const Address& b);
/// An input of a plain option, with its copies in every hybrid.
Lever with_copies(const Scenario& scenario, const Address& input);

}  // namespace flopcost

#pragma once

#include <vector>

#include "scenario/address.hpp"

namespace flopcost {

/// Whether one input is a plain option's, and the other is the same figure for the same machine as part of a hybrid.
/// Moving either alone would let the hybrid buy at a price that nobody else gets.
bool are_copies(const Scenario& scenario, const Address& a, const Address& b);
/// The other inputs that take an input's value when it is set: its copies in every hybrid, or for the nodes of a run's
/// first option, those of every option of that size.
std::vector<Address> linked_to(const Scenario& scenario, const Address& input);

}  // namespace flopcost

#pragma once

#include <vector>

#include "plan/fleet.hpp"
#include "scenario/address.hpp"

namespace flopcost {

/// An unknown value leaves the input out.
struct Remedy {
  Address input;
  double value = kUnknown;
};

/// Single changes that make a failed option ok, the most direct first. Each has been tried. None invents a price.
std::vector<Remedy> remedies_for(const Scenario& scenario, std::size_t option, const Reason& reason,
                                 const Workspace& workspace);

}  // namespace flopcost

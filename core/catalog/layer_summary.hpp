#pragma once

#include <vector>

#include "base/faults.hpp"
#include "catalog/architecture.hpp"

namespace flopcost {

/// Sets a grouped model's flat sizes from its groups. One that was stated and differs is a fault, since it would have
/// no effect.
std::vector<Fault> sum_up_groups(Architecture& model);

}  // namespace flopcost

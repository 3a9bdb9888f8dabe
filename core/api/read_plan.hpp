#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/json.hpp"
#include "scenario/option.hpp"

namespace flopcost {

/// The orders of a plan that the user has fixed.
std::vector<FixedOrder> read_orders(const Json& list, const std::string& path, Faults& faults);
/// A part's own speeds, by chip.
std::vector<std::pair<std::string, double>> read_speeds(const Json& json, const std::string& path, Faults& faults);

}  // namespace flopcost

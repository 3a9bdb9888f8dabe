#pragma once

#include <string>

#include "scenario/scenario.hpp"

namespace flopcost {

/// The largest fleet that the seller or the site allows; unlimited if neither says.
double most_nodes(const Option& member);
double fewest_nodes(const Option& member);
/// TPUs come in slices: the smallest fleet for one job that has at least this many nodes.
double whole_slices(const Option& member, double nodes);
/// Why a fleet of this size cannot be had, or nothing. A fleet that the user stated may exceed a seller's usual limit.
std::string supply_fault(const Option& member, double nodes, bool stated);

}  // namespace flopcost

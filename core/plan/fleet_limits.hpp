#pragma once

#include <optional>

#include "plan/reason.hpp"

namespace flopcost {

/// A need for more is no answer, only the sign of growth without end.
inline constexpr double kMostNodesNeeded = 1e9;

/// The largest fleet that the seller or the site allows; unlimited if neither says.
double most_nodes(const Source& source);
double fewest_nodes(const Source& source);
/// TPUs come in slices: the smallest fleet for one job that has at least this many nodes.
double whole_slices(const Source& source, double nodes);
/// Why a fleet of this size cannot be had. A fleet that the user stated may exceed a seller's usual limit.
std::optional<Reason> why_not_supplied(const Source& source, double nodes, bool stated);

}  // namespace flopcost

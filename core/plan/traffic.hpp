#pragma once

#include <vector>

#include "scenario/workload.hpp"

namespace flopcost {

inline constexpr double kOfficeShare = 50.0 / 168;

/// Requests a second. Every shape has the stated average and peak.
std::vector<Level> traffic_levels(const Inference& traffic);
bool takes_time_to_follow(const Inference& traffic);
/// The traffic that replicas must be running or starting for. Both lists are highest first.
std::vector<Level> levels_kept_ready(const Inference& traffic, std::vector<Level> levels);

}  // namespace flopcost

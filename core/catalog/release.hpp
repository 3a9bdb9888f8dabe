#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/figures.hpp"

namespace flopcost {

/// Rises with each release that adds an assumption or changes a speed model. A link names the one that made it.
inline constexpr int kRelease = 2;

/// The release in which each speed model last changed.
struct SpeedReleases {
  int training = 1;
  int serving = 1;
};

/// The names of a choice that release 1 pinned by ordinal, in that release's order. Empty for any other figure.
std::span<const std::string_view> choices_in_release_1(std::string_view figure_id);

/// Removes the constants that `release` had for speed models that have changed since, and returns their ids.
std::vector<std::string> drop_outdated_speed_constants(FigureMap& figures, int release, SpeedReleases changed);

}  // namespace flopcost

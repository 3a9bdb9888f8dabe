#pragma once

#include <optional>

#include "plan/fleet.hpp"

namespace flopcost {

/// An option that serves on an engine as installed, planned again as if the engine were tuned.
struct Tuning {
  double nodes = 0;
  Money present;
  /// Before the work of tuning, which is not priced.
  Money saving;
};

/// Nothing if every part of the option is tuned already or has a measured speed.
std::optional<Tuning> if_tuned(const Scenario& scenario, const Option& option, const Workspace& workspace);

}  // namespace flopcost

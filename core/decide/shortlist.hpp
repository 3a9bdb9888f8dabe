#pragma once

#include <cstdint>
#include <vector>

#include "base/faults.hpp"
#include "plan/fleet.hpp"

namespace flopcost {

enum class Role : std::uint8_t { market, same_software, trainium, h100, owned, api };

struct Shortlist {
  /// Resolved: the scenario's own options but for those that were suggested, and then the suggestions.
  Scenario scenario;
  /// By option.
  std::vector<std::vector<Role>> roles;
};

/// For each role, the best dependable offer. Trainium, H100 and owned hardware are the question that is always asked,
/// so failing that they get the best that there is.
Shortlist shortlist_for(const Scenario& scenario, const Workspace& workspace, Faults& faults);

}  // namespace flopcost

#pragma once

#include <optional>
#include <vector>

#include "base/grid.hpp"
#include "plan/fleet.hpp"

namespace flopcost {

/// What one source does for one part of the work.
struct Ability {
  /// Empty if the part runs on it.
  std::optional<Reason> obstacle;
  /// The demand that one node meets. For a training run, the share of the run that one node-hour does.
  double work = 0;
  /// The nodes in one replica, or zero for work that shares nodes freely.
  double grain = 0;
  Capability way;
  bool estimated = false;
  /// The user's figure for the source's speed, as it was when `work` was worked out.
  double figure = 1;

  /// How many times as fast the source is now, after that figure has been drawn afresh.
  [[nodiscard]] double speed_on(const Source& source) const;
};

/// A training run on one source.
struct Booking {
  std::size_t part = 0;
  std::size_t source = 0;
  std::size_t month = 0;
  double nodes = 0;
  Hours elapsed;
  /// The length of its capacity block, if the source sells those.
  Hours booked;
};

struct Abilities {
  /// By part, then by source.
  Grid<Ability> of;
  /// The ways to book each training run: one for each source that can finish it within its months.
  std::vector<Booking> bookings;
};

/// From an order until its nodes serve; and the same in the whole months that a plan counts in.
Months lead_of(const Source& source);
std::size_t months_to_arrive(const Source& source);
std::size_t months_to_port(const Source& source);
Abilities abilities_of(const Scenario& scenario, const Option& option, const Workspace& workspace);

}  // namespace flopcost

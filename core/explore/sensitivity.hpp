#pragma once

#include <vector>

#include "plan/evaluate.hpp"
#include "scenario/address.hpp"

namespace flopcost {

struct Swing {
  Address address;
  double low = 0;
  double high = 0;
  double gap_at_low = kUnknown;
  double gap_at_high = kUnknown;
};

/// What moves the gap between the two best options: the second's present cost less the first's.
struct Sensitivity {
  int first = -1;
  int second = -1;
  double gap = kUnknown;
  /// Largest first.
  std::vector<Swing> swings;
};

Sensitivity sensitivity(const Scenario& scenario, const Workspace& workspace);

}  // namespace flopcost

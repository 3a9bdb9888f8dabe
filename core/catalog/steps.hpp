#pragma once

#include <algorithm>
#include <span>

#include "catalog/figures.hpp"

namespace flopcost {

/// The value of the last step reached, or `before` if none is.
inline double step_at(std::span<const Step> steps, double at, double before) {
  for (const Step& step : steps) {
    if (at < step.from) break;
    before = step.value;
  }
  return before;
}

/// The charge for a volume when each step's rate applies only to the part above it.
inline double marginal_charge(std::span<const Step> steps, double volume) {
  double charge = 0;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    charge += std::max(0.0, volume - step->from) * step->value;
    volume = std::min(volume, step->from);
  }
  return charge;
}

/// What share of its price hardware keeps at an age: straight lines from 1 when new, and level after the last point.
inline double share_kept(std::span<const Step> curve, double months) {
  Step last{.from = 0, .value = 1};
  for (const Step& next : curve) {
    if (months < next.from)
      return last.value + (next.value - last.value) * (months - last.from) / (next.from - last.from);
    last = next;
  }
  return last.value;
}

}  // namespace flopcost

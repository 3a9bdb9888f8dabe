#include "performance/training/goodput.hpp"

#include <cmath>

#include "base/units.hpp"

namespace flopcost {

// With u = (W + C) / M, the best interval solves u - 1 + exp(-u) = C / M, and goodput is exp(-u - R/M) M / (M + D).
Goodput best_goodput(const Interruptions& times) {
  const double mean = times.mean_between;
  if (mean == kUnlimited) return {.share = 1, .interval = kUnlimited};
  const double checkpoint = times.checkpoint / mean;
  const double young = std::sqrt(2 * checkpoint);
  double u = checkpoint < 1 ? young * (1 + young / 6 + young * young / 36) : checkpoint + 1;
  // Below this the series is exact to rounding, and Newton's step would only add noise.
  for (int step = 0; step < 20 && young > 1e-3; ++step) {
    const double slope = -std::expm1(-u);
    const double change = (u - slope - checkpoint) / slope;
    u -= change;
    if (std::abs(change) < 1e-7 * u) break;
  }
  return {.share = std::exp(-u - times.restart / mean) * mean / (mean + times.wait),
          .interval = (u - checkpoint) * mean};
}

Goodput elastic_goodput(const Interruptions& times, double nodes) {
  // Each node is away for one wait in each of its own spells between failures, and cannot fail while it is away.
  const double present = 1 / (1 + times.wait / (times.mean_between * nodes));
  Goodput goodput = best_goodput({times.mean_between / present, times.checkpoint, times.restart, 0});
  goodput.share *= present;
  return goodput;
}

}  // namespace flopcost

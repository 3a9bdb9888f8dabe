#include "performance/serving/queues.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace flopcost {

double fixed_service_wait(double load, double percentile) {
  if (percentile == 0) return load / (2 * (1 - load));
  if (load <= 1 - percentile) return 0;
  // Within one service time the share that waits no longer than t is exactly (1 - load) exp(load t).
  const double short_wait = std::log(percentile / (1 - load)) / load;
  if (short_wait <= 1) return short_wait;
  // Beyond it the tail falls at the rate that solves load (exp(rate) - 1) = rate. Newton's steps come from above.
  double rate = -2 * std::log(load);
  for (int step = 0; step < 5; ++step) {
    const double grown = load * std::exp(rate);
    rate -= (grown - load - rate) / (grown - 1);
  }
  const double tail = (1 - load) / (load + rate - 1);
  return std::max(1.0, std::log(tail / (1 - percentile)) / rate);
}

double chance_all_busy(double spare) {
  const double density = std::exp(-spare * spare / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
  const double below = std::erfc(-spare / std::numbers::sqrt2) / 2;
  return density / (density + spare * below);
}

double shared_service_wait(double load, double chance_of_waiting, double percentile) {
  const double fewer = load > 0 ? std::min(1.0, chance_of_waiting / load) : 1;
  if (percentile == 0) return fewer * fixed_service_wait(load, 0);
  return fewer * load > 1 - percentile ? fixed_service_wait(load, 1 - (1 - percentile) / fewer) : 0;
}

}  // namespace flopcost

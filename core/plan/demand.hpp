#pragma once

#include <span>
#include <vector>

#include "scenario/scenario.hpp"

namespace flopcost {

inline constexpr std::size_t kMostFoldedLevels = 64;

/// What ongoing work asks for: accelerators, or requests a second.
struct Demand {
  /// What a fleet must be ready for in the first year, highest first.
  std::vector<Level> levels;
  /// The work itself, if that is less: replicas take time to start. Otherwise empty.
  std::vector<Level> served;
  double growth = 0;
  /// The horizon that is planned for, and the month in which the work really stops.
  Months planned;
  Months end;

  [[nodiscard]] double scale_in(std::size_t year) const;
  [[nodiscard]] double peak() const;
  /// Of the work itself.
  [[nodiscard]] double average() const;
};

Demand demand_of(const Workload& workload, double scale = 1);
/// Turns an hourly series into levels. Where there would be too many, values are rounded up.
std::vector<Level> fold_series(std::span<const double> series);

}  // namespace flopcost

#pragma once

#include <span>
#include <vector>

#include "scenario/scenario.hpp"

namespace flopcost {

inline constexpr std::size_t kMostFoldedLevels = 64;

/// What ongoing work asks for: accelerators, or requests a second.
struct Demand {
  /// In the first year, highest first.
  std::vector<Level> levels;
  double growth = 0;
  /// The horizon that is planned for, and the month in which the work really stops.
  Months planned;
  Months end;

  [[nodiscard]] double scale_in(std::size_t year) const;
  [[nodiscard]] double peak() const;
  [[nodiscard]] double average() const;
};

Demand demand_of(const Workload& workload, double scale = 1);
/// Turns an hourly series into levels. Where there would be too many, values are rounded up.
std::vector<Level> fold_series(std::span<const double> series);

}  // namespace flopcost

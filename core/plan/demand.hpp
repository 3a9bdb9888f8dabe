#pragma once

#include <span>
#include <vector>

#include "cost/when.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// What ongoing work asks for: accelerators, or requests a second.
struct Demand {
  /// What a fleet must be ready for in the first year, highest first.
  std::vector<Level> levels;
  /// The work itself, if that is less: replicas take time to start. Otherwise empty.
  std::vector<Level> served;
  /// At each anniversary, and from each month to the next.
  double growth = 0;
  double monthly_growth = 0;
  /// The horizon that is planned for, and the month in which the work really stops.
  Months planned;
  Months end;

  [[nodiscard]] bool grows() const { return growth != 0 || monthly_growth != 0; }
  [[nodiscard]] double scale_at(Months month) const;
  /// Calls `visit(when)` for each stretch of level demand from the start: each year, or each month.
  template <class Visit>
  void each_period(Months until, Visit visit) const {
    const Months length(monthly_growth == 0 ? kMonthsPerYear : 1);
    for (Months from; until - from > kInstant; from += length) visit(When{from, std::min(until, from + length)});
  }
  [[nodiscard]] double peak() const;
  /// Of the work itself.
  [[nodiscard]] double average() const;
};

Demand demand_of(const Workload& workload, double scale = 1);
/// Turns an hourly series into levels. Where there would be too many, values are rounded up.
std::vector<Level> fold_series(std::span<const double> series);

}  // namespace flopcost

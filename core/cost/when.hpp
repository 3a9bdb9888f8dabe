#pragma once

#include <algorithm>
#include <cmath>

#include "base/quantity.hpp"

namespace flopcost {

/// Shorter than this, a span is only rounding error.
inline constexpr Months kInstant{1e-9};

/// Time from the start. A sum at one instant, or spread evenly; either way it is paid at the end of its month.
struct When {
  Months from;
  Months to;

  static When at(Months month) { return {month, month}; }
  static When until(Months month) { return {Months(0), month}; }
  [[nodiscard]] Months length() const { return to - from; }
  [[nodiscard]] Hours hours() const { return to_hours(length()); }
  [[nodiscard]] When within(When other) const { return {std::max(from, other.from), std::min(to, other.to)}; }
  bool operator==(const When&) const = default;
};

inline constexpr When kAtStart{};

/// Calls `visit(index, when)` for each year, the last perhaps in part, from the start until `end`.
template <class Visit>
void each_year(Months end, Visit visit) {
  constexpr Months kYear{kMonthsPerYear};
  Months from;
  for (std::size_t year = 0; end - from > kInstant; ++year, from += kYear)
    visit(year, When{from, std::min(end, from + kYear)});
}

/// What a dollar paid on a schedule is worth at month 0.
class Discounting {
 public:
  explicit Discounting(double yearly_rate)
      : log_per_month_(yearly_rate == 0 ? 0 : -std::log1p(yearly_rate) / kMonthsPerYear) {}

  [[nodiscard]] double factor(When when) const {
    const double from = when.from.value();
    const double to = when.to.value();
    if (log_per_month_ == 0 || to == 0) return 1;
    const double first = std::ceil(from);
    const double last = std::floor(to);
    if (from == to || first > last) return at_month(round_up(to));
    const double whole_months =
        at_month(first + 1) * std::expm1(log_per_month_ * (last - first)) / std::expm1(log_per_month_);
    const double before = first > from ? (first - from) * at_month(first) : 0;
    const double after = to > last ? (to - last) * at_month(last + 1) : 0;
    return (before + whole_months + after) / (to - from);
  }

 private:
  [[nodiscard]] double at_month(double month) const { return std::exp(log_per_month_ * month); }

  double log_per_month_;
};

}  // namespace flopcost

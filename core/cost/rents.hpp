#pragma once

#include <cmath>

#include "base/units.hpp"

namespace flopcost {

/// How rental prices move, as multiples of today's.
struct Rents {
  double change_per_year = 0;
  /// A fall that comes at once.
  double shock = 1;
  /// The first term or block was signed before the shock.
  bool signed_before = false;

  [[nodiscard]] double in_month(double month) const {
    const double years = std::floor(month / kMonthsPerYear);
    return years == 0 || change_per_year == 0 ? shock : shock * std::pow(1 + change_per_year, years);
  }
  [[nodiscard]] double for_term_from(double month) const { return month == 0 && signed_before ? 1 : in_month(month); }
};

}  // namespace flopcost

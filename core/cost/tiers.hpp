#pragma once

#include <cmath>

#include "base/quantity.hpp"
#include "catalog/steps.hpp"

namespace flopcost {

inline Money tiered_charge(const Figure& tiers, double volume) {
  return Money(tiers.steps.empty() ? tiers.value * volume : marginal_charge(tiers.steps, volume));
}

/// Tiers start afresh each month, so an amount spread evenly is charged month by month, the last one in part.
template <class Q, class Charge>
Money month_by_month(Q amount, Months length, Charge charge) {
  const double months = length.value();
  const double whole = std::floor(months * (1 + 1e-12));
  const Q monthly = amount / months;
  return (whole > 0 ? charge(monthly) * whole : Money(0)) +
         (months - whole > 1e-9 || whole == 0 ? charge(monthly * (months - whole)) : Money(0));
}

}  // namespace flopcost

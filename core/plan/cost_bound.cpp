#include "plan/cost_bound.hpp"

#include <algorithm>
#include <utility>

#include "catalog/limits.hpp"

namespace flopcost {

CostBound::Sums CostBound::least(const Ends& ends) const {
  Sums sums;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Money small = ends.small.at(i);
    const Money large = ends.large.at(i);
    const bool may_fall_further = open_ended && !(large > small);
    sums.at(i) = may_fall_further || !known(small + large) ? Money(-kUnlimited) : std::min(small, large) * dip * volume;
  }
  return sums;
}

// Two bounds hold, and each is close where the other is not: the charges that no allowance could meet, and the price
// less the most that the allowances can take off it.
CostBound::Sums CostBound::least_after_allowances(const Market& market,
                                                  const std::function<Ends(const Market&)>& ends_in) const {
  Finance finance = *market.finance;
  Market changed = market;
  changed.finance = &finance;
  Money all;
  for (Allowance& allowance : finance.allowances) {
    all += std::exchange(allowance.sum, Money(kUnlimited));
    allowance.lasts = Months(kMostMonths);
  }
  Sums sums = least(ends_in(changed));
  finance.allowances.clear();
  const Ends price = ends_in(changed);
  const Sums least_price = least(price);
  const Ends net = open_ended ? price : ends_in(market);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    // The cash is relieved by no more than the total is.
    const std::size_t by = i == 1 ? 1 : 0;
    // The largest fleet has most of its charges in time, and another's charges exceed its own by at most this.
    const Money dearer = std::max(Money(0), price.small.at(by) - price.large.at(by));
    const Money relief =
        std::max(price.small.at(by) - net.small.at(by), price.large.at(by) - net.large.at(by) + dearer);
    sums.at(i) = std::max(sums.at(i), least_price.at(i) - (open_ended || !known(relief) ? all : std::min(all, relief)));
  }
  return sums;
}

}  // namespace flopcost

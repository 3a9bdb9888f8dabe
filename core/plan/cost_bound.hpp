#pragma once

#include <array>
#include <functional>

#include "cost/plan.hpp"

namespace flopcost {

/// The least that a job can cost on any fleet in a span of sizes, from what it costs at the span's ends.
struct CostBound {
  /// The total, the present cost and the cash that a budget must cover.
  using Sums = std::array<Money, 3>;
  struct Ends {
    Sums small;
    Sums large;
  };

  /// The span goes on past its large end.
  bool open_ended = false;
  /// The shares of the cheaper end to which a cost can fall between the two, and through a volume rate.
  double dip = 1;
  double volume = 1;

  [[nodiscard]] Sums least(const Ends& ends) const;
  /// An allowance puts a kink in the cost where it runs out and where it expires, so the ends alone prove nothing.
  [[nodiscard]] Sums least_after_allowances(const Market& market,
                                            const std::function<Ends(const Market&)>& ends_in) const;
};

}  // namespace flopcost

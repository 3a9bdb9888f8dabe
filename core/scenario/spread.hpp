#pragma once

#include <optional>

#include "scenario/field.hpp"

namespace flopcost {

/// How an uncertain input is drawn.
class Spread {
 public:
  /// `low` and `high` are the ends of a uniform range, and otherwise the 10th and 90th percentiles.
  Spread(double low, double median, double high, bool uniform = false, bool yours = false);

  /// The value at a uniform draw, and at the same draw as a standard normal.
  [[nodiscard]] double at(double share, double normal) const;

  double low;
  double median;
  double high;
  bool uniform;
  /// The user gave this range, so a draw counts as typed in.
  bool yours;

 private:
  /// The logarithms of `low` and `high` over the median, where all are positive.
  double log_low_ = kUnknown;
  double log_high_ = kUnknown;
};

/// The user's range for an input that has an effect, or else its own, if it has one.
std::optional<Spread> spread_of(const Field& field, const Owner& owner);

}  // namespace flopcost

#pragma once

#include <cmath>
#include <limits>

namespace flopcost {

inline constexpr double kHoursPerDay = 24;
inline constexpr double kHoursPerMonth = 730;
inline constexpr double kMonthsPerYear = 12;
inline constexpr double kHoursPerYear = kHoursPerMonth * kMonthsPerYear;
inline constexpr double kMinutesPerHour = 60;
inline constexpr double kSecondsPerHour = 3600;

/// A number that nobody has published or given. It spreads through arithmetic, so it can never pass for zero.
inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

inline bool known(double value) { return !std::isnan(value); }
inline double known_or(double value, double fallback) { return known(value) ? value : fallback; }

/// Rounds up, but forgives the rounding error that turns 3 into 3.0000000000000004.
inline double round_up(double value) { return std::ceil(value * (1 - 1e-12)); }

}  // namespace flopcost

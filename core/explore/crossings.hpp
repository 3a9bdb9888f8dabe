#pragma once

#include <span>
#include <vector>

namespace flopcost {

/// Heights at shared points, unknown where there is a gap.
using Curve = std::vector<double>;

/// Two curves that change places between two of their points.
struct CurveCrossing {
  /// The lower from here on, and the other.
  std::size_t lower = 0;
  std::size_t higher = 0;
  /// The last point at which they were apart the other way, and the first at which they are apart this way.
  std::size_t before = 0;
  std::size_t after = 0;
  /// Where straight lines between those points meet.
  double x = 0;
  double y = 0;
};

/// By rising x. Curves that touch have not crossed until they part on the other side.
std::vector<CurveCrossing> find_crossings(std::span<const double> x, std::span<const Curve> curves);

}  // namespace flopcost

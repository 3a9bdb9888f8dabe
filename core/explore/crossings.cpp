#include "explore/crossings.hpp"

#include <algorithm>
#include <cmath>

#include "base/units.hpp"

namespace flopcost {

std::vector<CurveCrossing> find_crossings(std::span<const double> x, std::span<const Curve> curves) {
  std::vector<CurveCrossing> crossings;
  for (std::size_t a = 0; a < curves.size(); ++a) {
    for (std::size_t b = a + 1; b < curves.size(); ++b) {
      std::size_t last = 0;
      double last_gap = 0;
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double gap = curves[a][i] - curves[b][i];
        if (!known(gap)) last_gap = 0;
        if (!(std::abs(gap) > 1e-9 * std::abs(curves[a][i]))) continue;
        if (last_gap * gap < 0) {
          const double along = last_gap / (last_gap - gap);
          crossings.push_back({gap < 0 ? a : b, gap < 0 ? b : a, last, i, std::lerp(x[last], x[i], along),
                               std::lerp(curves[a][last], curves[a][i], along)});
        }
        last = i;
        last_gap = gap;
      }
    }
  }
  std::stable_sort(crossings.begin(), crossings.end(), [](const auto& a, const auto& b) { return a.x < b.x; });
  return crossings;
}

}  // namespace flopcost

#pragma once

#include <cstdint>
#include <string_view>

namespace flopcost {

/// A named series of random numbers. Each depends only on the seed, the name and its index, so the same link draws
/// the same figures everywhere, and adding one uncertain input leaves the others' draws as they were.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::string_view name);

  /// Strictly between 0 and 1.
  [[nodiscard]] double uniform(std::uint64_t index) const;

 private:
  std::uint64_t start_;
};

/// The standard normal value below which this share of draws falls, to about nine digits.
double normal_quantile(double share);

inline constexpr double kNormal90thPercentile = 1.2815515655446004;

}  // namespace flopcost

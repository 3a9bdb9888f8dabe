#include "base/random.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace flopcost {
namespace {

constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15U;

/// The output function of SplitMix64 (Steele, Lea and Flood).
std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

template <std::size_t N>
double polynomial(const std::array<double, N>& coefficients, double x) {
  double sum = 0;
  for (const double coefficient : coefficients) sum = sum * x + coefficient;
  return sum;
}

}  // namespace

RandomStream::RandomStream(std::uint64_t seed, std::string_view name) : start_(mix(seed + kGoldenStep)) {
  for (const char letter : name) start_ = mix(start_ + static_cast<unsigned char>(letter));
}

double RandomStream::uniform(std::uint64_t index) const {
  return (static_cast<double>(mix(start_ + index * kGoldenStep) >> 12U) + 0.5) * 0x1p-52;
}

// Acklam's rational approximation. The distributions of <random> differ between standard libraries.
double normal_quantile(double share) {
  constexpr std::array kCentreTop{-39.69683028665376, 220.9460984245205,  -275.9285104469687,
                                  138.3577518672690,  -30.66479806614716, 2.506628277459239};
  constexpr std::array kCentreBottom{-54.47609879822406, 161.5858368580409,  -155.6989798598866,
                                     66.80131188771972,  -13.28068155288572, 1.0};
  constexpr std::array kTailTop{-0.007784894002430293, -0.3223964580411365, -2.400758277161838,
                                -2.549732539343734,    4.374664141464968,   2.938163982698783};
  constexpr std::array kTailBottom{0.007784695709041462, 0.3224671290700398, 2.445134137142996, 3.754408661907416, 1.0};
  constexpr double kTail = 0.02425;

  const double nearer_end = std::min(share, 1 - share);
  if (nearer_end < kTail) {
    const double depth = std::sqrt(-2 * std::log(nearer_end));
    const double below = polynomial(kTailTop, depth) / polynomial(kTailBottom, depth);
    return share < 0.5 ? below : -below;
  }
  const double offset = share - 0.5;
  return offset * polynomial(kCentreTop, offset * offset) / polynomial(kCentreBottom, offset * offset);
}

}  // namespace flopcost

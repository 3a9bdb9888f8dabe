#include "scenario/spread.hpp"

#include <cmath>

#include "base/random.hpp"

namespace flopcost {

Spread::Spread(double low, double median, double high, bool uniform, bool yours)
    : low(low), median(median), high(high), uniform(uniform), yours(yours) {
  if (!(low > 0 && median > 0)) return;
  log_low_ = std::log(low / median);
  log_high_ = std::log(high / median);
}

double Spread::at(double share, double normal) const {
  if (uniform) return low + share * (high - low);
  // With no branch on the side, which a processor could only guess.
  if (known(log_low_))
    return median * std::exp((normal * (log_high_ - log_low_) / 2 + std::abs(normal) * (log_high_ + log_low_) / 2) /
                             kNormal90thPercentile);
  return median + std::abs(normal) / kNormal90thPercentile * ((normal < 0 ? low : high) - median);
}

std::optional<Spread> spread_of(const Field& field, const Owner& owner) {
  const Input* input = field.input(owner);
  if (input == nullptr || !input->applies) return std::nullopt;
  for (const Range& range : owner.scenario->ranges) {
    if (range.path.ends_with(field.key) && range.path == field.path(owner))
      return Spread(range.low, std::sqrt(range.low * range.high), range.high, range.uniform, true);
  }
  return known(input->low) ? std::optional(Spread(input->low, input->value, input->high)) : std::nullopt;
}

}  // namespace flopcost

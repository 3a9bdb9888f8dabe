#include "scenario/proportion.hpp"

#include <algorithm>

#include "performance/model/model.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

/// A job's size is counted in hours of eight chips that each sustain 400 TFLOP/s.
constexpr double kFlopsInNodeHour = 8 * 400e12 * kSecondsPerHour;
constexpr double kSmallestShare = 1.0 / 16;

}  // namespace

double job_scale(const Context& context) {
  if (!context.has<Job>() || context.catalog.release < 2) return 1;
  const auto* training = context.workload().as<Training>();
  const double hours = training != nullptr ? 6 * active_parameters(context.workload().architecture) *
                                                 training_tokens(*training) / kFlopsInNodeHour
                                           : context.get<Run>().hours.value;
  return std::clamp(known_or(hours / context.assumed("full_overhead_hours", 40), 1), kSmallestShare, 1.0);
}

Fallback in_proportion(Fallback whole) {
  return [whole = std::move(whole)](const Context& context) {
    Number share = whole(context);
    share.value *= job_scale(context);
    return share;
  };
}

bool at_large_cloud(const Context& context) {
  return context.catalog.release < 2 || context.own_service("nat_hour") != nullptr ||
         context.own_service("large_cloud") != nullptr;
}

Fallback at_large_clouds(Fallback charged) {
  return [charged = std::move(charged)](const Context& context) {
    return at_large_cloud(context) ? charged(context) : constant(0);
  };
}

}  // namespace flopcost

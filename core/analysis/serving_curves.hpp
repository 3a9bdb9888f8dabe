#pragma once

#include <optional>
#include <vector>

#include "analysis/statement.hpp"

namespace flopcost {

struct ServingPoint {
  /// The prompt length, or the time per output token.
  double value = 0;
  double fewest_chips = kUnknown;
  double ttft_ms = kUnknown;
  std::optional<TokenPrices> prices;
};

/// By option. The traffic keeps its tokens a second, and the latency targets are lifted: no long prompt would meet
/// them.
std::vector<std::vector<ServingPoint>> cost_by_context(const Scenario& scenario, const Workbench& bench);
std::vector<std::vector<ServingPoint>> cost_by_latency(const Scenario& scenario, const Workbench& bench);
/// The fewest chips that hold the weights and one request; unknown for a measured rate or if none do.
double fewest_chips_for(const Workload& workload, const Option& member);

}  // namespace flopcost

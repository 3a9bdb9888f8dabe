#pragma once

#include <optional>
#include <vector>

#include "decide/statement.hpp"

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
std::vector<std::vector<ServingPoint>> cost_by_context(const Scenario& scenario, const Workspace& workspace);
std::vector<std::vector<ServingPoint>> cost_by_latency(const Scenario& scenario, const Workspace& workspace);

}  // namespace flopcost

#pragma once

#include <functional>

#include "analysis/evaluate.hpp"

namespace flopcost {

/// Sizes and prices every offer in the catalogue for a resolved scenario's workload, one at a time.
void each_offer(const Scenario& scenario, const Workbench& bench,
                const std::function<void(const Option&, const Outcome&)>& visit);

}  // namespace flopcost

#pragma once

#include "analysis/comparison.hpp"
#include "api/json.hpp"

namespace flopcost {

/// What both a result and a ranking say of an option, but for its lines.
Json write_summary(const Scenario& scenario, const Option& option, const Outcome& outcome, const Statement& statement);
Json write_lines(const Statement& statement);
/// Adds what only a result says of a priced option.
void write_details(const Scenario& scenario, const Workbench& bench, const Comparison& comparison, std::size_t index,
                   Json& into);

}  // namespace flopcost

#pragma once

#include "api/json.hpp"
#include "decide/caveats.hpp"
#include "decide/comparison.hpp"

namespace flopcost {

/// What both a result and a ranking say of an option, but for its lines. `statement` is read only if it is ok.
Json write_summary(const Scenario& scenario, const Option& option, const Outcome& outcome, const Statement& statement);
void write_caveats(const Outcome& outcome, const Caveats& caveats, Json& into);
Json write_lines(const Option& option, const Ledger& ledger);
/// Adds what only a result says of a priced option.
void write_details(const Scenario& scenario, const Workspace& workspace, const Comparison& comparison,
                   std::size_t index, Json& into);

}  // namespace flopcost

#pragma once

#include "api/verbs.hpp"

namespace flopcost {

/// Adds `orders` and `plan` to the result of an option that is met by orders over time.
void write_plan(const Scenario& scenario, const Option& option, const Fleet& fleet, const Ledger& ledger, Json& into);

/// The document with sources from the shortlist for each plan that has nothing to mix; or null if there is no such
/// plan.
Json with_plan_sources(const Request& request);

}  // namespace flopcost

#pragma once

#include <string_view>

#include "plan/fleet.hpp"

// What the catalogue sells, as options that are not yet resolved.

namespace flopcost {

Option option_for(const Instance& instance, const Offer& offer);
Option option_to_buy(const Chip& chip, const Catalog& catalog);
Option option_for_api(std::string_view provider);

/// Gives such an option what the user has said of its chip, resolves it and sizes it. A `run` names
/// no work, so it gets as many accelerators as the option on its chip, or else as the first.
Outcome evaluate_offer(const Scenario& scenario, Option& option, const Chip* chip, const Workspace& workspace);

}  // namespace flopcost

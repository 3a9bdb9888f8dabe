#pragma once

#include "scenario/context.hpp"

namespace flopcost {

/// Finds what a source takes from the catalogue beside its inputs: tiers, booking rules and the speed model's
/// constants.
void find_tables(Source& source, const Context& context);

}  // namespace flopcost

#pragma once

#include "base/faults.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// Each allowance must be with a seller that the catalogue or an option names, and each quote's date must be a date.
void check_contracts(const Scenario& scenario, const Catalog& catalog, Faults& faults);

}  // namespace flopcost

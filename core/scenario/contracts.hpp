#pragma once

#include "base/faults.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// A seller must be one that the catalogue or an option names.
void check_seller(const Scenario& scenario, const Catalog& catalog, std::string_view name, const std::string& path,
                  Faults& faults);

/// Each allowance must be with such a seller, and each quote's date must be a date.
void check_contracts(const Scenario& scenario, const Catalog& catalog, Faults& faults);

}  // namespace flopcost

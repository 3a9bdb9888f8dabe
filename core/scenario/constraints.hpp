#pragma once

#include <string_view>

#include "base/faults.hpp"
#include "scenario/owner.hpp"

namespace flopcost {

enum class Constraint : std::uint8_t { none, on_site, no_interruptions, needs_cuda, region, provider };

/// The first constraint that rules out a source or an API.
Constraint broken_by(const Owner& owner);
bool allows_region(const Constraints& constraints, std::string_view region, std::string_view area);
/// Reports a region, an area or a provider that neither the catalogue nor an option knows.
void check_constraints(const Scenario& scenario, const Catalog& catalog, Faults& faults);

}  // namespace flopcost

#pragma once

#include <span>

#include "base/faults.hpp"
#include "scenario/field.hpp"

namespace flopcost {

/// Fills every input that the user left out, from the catalogue or an assumption, and checks inputs against one
/// another. It may run again after a change. `used`, if given, collects the figures that were read.
void resolve(Scenario& scenario, const Catalog& catalog, Faults& faults, FigureMap* used = nullptr);
/// The same for an option that is not among those of the resolved scenario.
void resolve_option(const Scenario& scenario, Option& option, const Catalog& catalog, Faults& faults);
/// Works out only these fields' defaults again, in a scenario that was resolved before some of its numbers changed.
void refill(Scenario& scenario, const Catalog& catalog, std::span<const Field* const> stale, Faults& faults);
/// Works out the workload's architecture from its name, its parameter count or its sizes.
void resolve_model(Workload& workload, const Catalog& catalog, const std::string& path, Faults& faults);

/// The first input that a resolved owner needs and lacks.
const Field* missing_input(const Owner& owner, const Catalog& catalog);

}  // namespace flopcost

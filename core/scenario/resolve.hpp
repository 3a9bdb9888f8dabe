#pragma once

#include "base/faults.hpp"
#include "scenario/field.hpp"

namespace flopcost {

/// Fills every input that the user left out, from the catalogue or an assumption, and checks inputs against one
/// another. It may run again after a change. `used`, if given, collects the figures that were read.
void resolve(Scenario& scenario, const Catalog& catalog, Faults& faults, FigureMap* used = nullptr);
/// The same for one option, which need not be among those of the resolved scenario.
void resolve_option(Scenario& scenario, Option& option, const Catalog& catalog, Faults& faults,
                    FigureMap* used = nullptr);
/// Works out the workload's architecture from its name, its parameter count or its sizes.
void resolve_model(Workload& workload, const Catalog& catalog, const std::string& path, Faults& faults);

/// The first input that a resolved option needs and lacks.
const Field* missing_input(const Scenario& scenario, const Option& option, const Catalog& catalog);

}  // namespace flopcost

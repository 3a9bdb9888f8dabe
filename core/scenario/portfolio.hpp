#pragma once

#include <span>

#include "base/faults.hpp"
#include "scenario/scenario.hpp"

// What resolving does for portfolios and plans.

namespace flopcost {

/// A part of a resolved portfolio as the whole workload of a scenario, which has an option for each of these sources.
/// Each then has the speed, the limits and the port that it would have for that work alone.
Scenario part_alone(const Scenario& scenario, const Workload& part, std::span<const Source> sources,
                    const Catalog& catalog, FigureMap* used = nullptr);

/// A plan that names no sources has copies of the scenario's plain options, except while those are being resolved.
void take_back_sources(Scenario& scenario);
void lend_sources(Scenario& scenario);
void check_part(const Workload& part, const Workload& whole, const Catalog& catalog, Faults& faults);
void check_plan(const Option& option, const Workload& workload, Faults& faults);

}  // namespace flopcost

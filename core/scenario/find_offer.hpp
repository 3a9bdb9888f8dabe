#pragma once

#include "base/faults.hpp"
#include "scenario/context.hpp"

namespace flopcost {

/// Finds the chip, instance and offer that a source names, and fills in the names that it leaves out.
void find_machine(const Catalog& catalog, Source& source, Faults& faults);
/// The chip of this name, or a fault at `path` that suggests the nearest.
const Chip* find_chip(const Catalog& catalog, std::string_view name, const std::string& path, Faults& faults);
const Model* find_model(const Catalog& catalog, std::string_view name, const std::string& path, Faults& faults);
/// Reports a name that is no region, nor (if `or_area`) an area.
void check_region(const Catalog& catalog, std::string_view name, bool or_area, const std::string& path, Faults& faults);

/// The on-demand price of the rental's instance in its region.
Number on_demand_price(const Context& context);
/// The lowest on-demand price for a node like the source's at a provider that lists its regions.
Number large_cloud_price(const Context& context);
/// The same among the scenario's own options, if any that is allowed rents this chip on demand.
Number bridge_price(const Context& context);

}  // namespace flopcost

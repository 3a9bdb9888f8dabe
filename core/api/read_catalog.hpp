#pragma once

#include <string>
#include <string_view>

#include "api/json.hpp"
#include "catalog/catalog.hpp"

namespace flopcost {

/// Sets `fault`, naming the entry, if the JSON is malformed. The wasm build cannot catch what `parse_catalog` throws.
Catalog read_bundled_catalog(Json files, std::string& fault);

/// Reads a user's entries as a patch for `overlay`. `base` has the chips and instances that they may refer to.
Catalog read_own_catalog(const Json& json, std::string_view path, const Catalog& base, Faults& faults);

/// The bundled catalogue under a scenario's `pinned` entries, and those under its own `catalog`.
/// Give it no earlier faults. After a fault the answer is of no use.
Catalog scenario_catalog(const Json& scenario, const Catalog& bundled, Faults& faults);

}  // namespace flopcost

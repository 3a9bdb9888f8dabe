#pragma once

#include <string_view>

#include "api/json.hpp"
#include "catalog/catalog.hpp"

namespace flopcost {

/// Reads a scenario's `catalog` or `pinned`, whose entries all take this basis. `base` supplies the chips that its
/// instances may name.
Catalog read_catalog_patch(const Json& json, std::string_view path, Basis basis, const Catalog& base, Faults& faults);

}  // namespace flopcost

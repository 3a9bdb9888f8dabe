#pragma once

#include <string_view>

namespace flopcost {

/// The files of pricing/ as one JSON array, ready for `parse_catalog`.
std::string_view bundled_catalog_json();

}  // namespace flopcost

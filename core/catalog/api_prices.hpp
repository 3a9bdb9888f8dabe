#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.hpp"

namespace flopcost {

/// The id of the figure for a million tokens. `side` is "input", "cached" or "output".
std::string api_price_id(std::string_view model, std::string_view provider, std::string_view side);
/// Those that list a price for this model, or for any.
std::vector<std::string_view> api_providers(const Catalog& catalog, std::string_view model = "");

}  // namespace flopcost

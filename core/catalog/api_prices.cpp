#include "catalog/api_prices.hpp"

#include "base/text.hpp"

namespace flopcost {

std::string api_price_id(std::string_view model, std::string_view provider, std::string_view side) {
  return lower_case(join({"api/", model, "/", provider, "/", side}));
}

std::vector<std::string_view> api_providers(const Catalog& catalog, std::string_view model) {
  constexpr std::string_view kSide = "/input";
  const std::string prefix = join({"api/", model, model.empty() ? "" : "/"});
  std::vector<std::string_view> providers;
  for (auto figure = catalog.figures.lower_bound(prefix);
       figure != catalog.figures.end() && figure->first.starts_with(prefix); ++figure) {
    std::string_view id = figure->first;
    if (!id.ends_with(kSide) || figure->second.empty()) continue;
    id.remove_suffix(kSide.size());
    providers.push_back(id.substr(id.rfind('/') + 1));
  }
  return providers;
}

}  // namespace flopcost

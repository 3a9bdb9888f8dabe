#include "scenario/contracts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/api_prices.hpp"
#include "scenario/owner.hpp"

namespace flopcost {
namespace {

bool is_calendar_date(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00";
  const auto fits = [](char c, char wanted) { return wanted == '-' ? c == '-' : c >= '0' && c <= '9'; };
  if (!std::equal(text.begin(), text.end(), kShape.begin(), kShape.end(), fits)) return false;
  const std::string_view month = text.substr(5, 2);
  const std::string_view day = text.substr(8);
  return month >= "01" && month <= "12" && day >= "01" && day <= "31";
}

}  // namespace

void check_seller(const Scenario& scenario, const Catalog& catalog, std::string_view name, const std::string& path,
                  Faults& faults) {
  std::vector<std::string_view> sellers = api_providers(catalog);
  for (const Instance& instance : catalog.instances) sellers.emplace_back(instance.provider);
  each_owner(scenario, [&](const Owner& owner) {
    const Seller* seller = owner.option != nullptr ? owner.find<Seller>() : nullptr;
    if (seller != nullptr && !seller->provider.value.empty()) sellers.emplace_back(seller->provider.value);
  });
  if (std::none_of(sellers.begin(), sellers.end(), [&](std::string_view seller) { return same_name(seller, name); }))
    faults.add(path, join({"No provider is named ", in_quotes(name), ".", suggestion(name, sellers)}));
}

void check_contracts(const Scenario& scenario, const Catalog& catalog, Faults& faults) {
  each_owner(scenario, [&](const Owner& owner) {
    if (owner.source == nullptr || !owner.source->is_quote()) return;
    const std::string& date = owner.source->quoted_on.value;
    if (date != "undated" && !is_calendar_date(date))
      faults.add(owner.source->path + ".quoted_on",
                 join({"Give a date such as 2026-12-01, or \"undated\"; not ", in_quotes(date), "."}));
  });
  for (const Allowance& allowance : scenario.finance.allowances)
    check_seller(scenario, catalog, allowance.provider, allowance.path + ".provider", faults);
}

}  // namespace flopcost

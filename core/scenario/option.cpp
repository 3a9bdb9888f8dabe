#include "scenario/option.hpp"

#include <vector>

namespace flopcost {
namespace {

Rental::Billing billing_for(Purchase how) {
  switch (how) {
    case Purchase::spot:
      return Spot{};
    case Purchase::commitment:
      return Commitment{};
    case Purchase::capacity_block:
      return Block{};
    case Purchase::on_demand:
      break;
  }
  return OnDemand{};
}

}  // namespace

Rental::Rental(Purchase how) : billing(billing_for(how)) { purchase.value = static_cast<double>(how); }

std::span<const Option> every_kind_of_option() {
  static const std::vector<Option> all = [] {
    std::vector<Option> options;
    const auto add_source = [&](std::string_view id) -> Source& {
      return std::get<Source>(options.emplace_back(Option{std::string(id), Source{}}).kind);
    };
    for (std::size_t how = 0; how < kPurchaseNames.size(); ++how)
      add_source(kPurchaseNames.at(how)).terms = Rental(static_cast<Purchase>(how));
    add_source("owned").terms = Owned{};
    options.push_back({"hybrid", Hybrid{}});
    options.push_back({"api", Api{}});
    options.push_back({"plan", Planned{}});
    return options;
  }();
  return all;
}

}  // namespace flopcost

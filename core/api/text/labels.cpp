#include <cmath>

#include "api/text/text.hpp"
#include "base/text.hpp"

namespace flopcost {
namespace {

std::string how_bought(const Rental& rental) {
  const auto term = [](const Commitment& commitment) {
    const double months = commitment.term_months.value;
    const double years = months / kMonthsPerYear;
    return join({years == std::floor(years) ? format_number(years) + "-year" : format_number(months) + "-month",
                 commitment.flexible.on() ? " flexible" : "", " commitment"});
  };
  return std::visit(
      Cases{[](const OnDemand&) { return std::string("on demand"); }, [](const Spot&) { return std::string("spot"); },
            [](const Block&) { return std::string("capacity block"); }, term},
      rental.billing);
}

/// Blank for an option that is no plain rental.
const Rental& rental_of(const Option& option) {
  static const Rental none;
  return option.only<Rental>() ? *option.base().as<Rental>() : none;
}

}  // namespace

std::string label_of(const Option& option) {
  if (const std::string& own = option.as<OptionBase>()->label.value; !own.empty()) return own;
  if (const auto* api = option.as<Api>()) return api->provider.stated ? api->seller_name + " API" : "Per-token API";
  if (option.is<Planned>()) return "Best plan";
  const std::string& chip = option.base().chip().name;
  if (option.is<Hybrid>()) {
    return join({option.base().is<Owned>() ? "Owned " : "Committed ", chip, " with ",
                 option.burst().is<Spot>() ? "spot" : "on-demand", " burst"});
  }
  if (const auto* owned = option.base().as<Owned>())
    return join(
        {owned->leased() ? "Leased " : "Owned ", chip, owned->financing.is(Financing::loan) ? ", on a loan" : ""});
  const Rental& rental = rental_of(option);
  return join({chip, rental.provider.value.empty() ? "" : " on ", rental.provider.value, ", ", how_bought(rental)});
}

std::vector<std::string> labels_of(const Scenario& scenario) {
  std::vector<std::string> labels;
  labels.reserve(scenario.options.size());
  for (const Option& option : scenario.options) labels.push_back(label_of(option));
  const std::vector<std::string> plain = labels;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const Rental& own = rental_of(scenario.options[i]);
    bool alike = false;
    bool same_instance = false;
    bool same_place = false;
    for (std::size_t j = 0; j < labels.size(); ++j) {
      if (j == i || plain[j] != plain[i]) continue;
      const Rental& other = rental_of(scenario.options[j]);
      alike = true;
      same_instance = same_instance || other.instance.value == own.instance.value;
      same_place = same_place || (other.instance.value == own.instance.value && other.region.value == own.region.value);
    }
    const std::string& apart = same_place      ? scenario.options[i].id
                               : same_instance ? own.region.value
                                               : own.instance.value;
    if (alike) labels[i] += join({" (", apart, ")"});
  }
  return labels;
}

}  // namespace flopcost

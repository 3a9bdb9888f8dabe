#include "scenario/constraints.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scenario/contracts.hpp"
#include "scenario/find_offer.hpp"

namespace flopcost {
namespace {

std::vector<std::string_view> names_in(const Name& list) {
  std::vector<std::string_view> names;
  for (std::string_view rest = list.value; !rest.empty();) {
    std::string_view name = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), name.size() + 1));
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    if (!name.empty()) names.push_back(name.substr(0, name.find_last_not_of(' ') + 1));
  }
  return names;
}

bool among(std::string_view name, const std::vector<std::string_view>& names) {
  return std::any_of(names.begin(), names.end(), [&](std::string_view other) { return same_name(other, name); });
}

}  // namespace

bool allows_region(const Constraints& constraints, std::string_view region, std::string_view area) {
  const std::vector<std::string_view> wanted = names_in(constraints.region);
  return wanted.empty() || among(region, wanted) || among(area, wanted);
}

Constraint broken_by(const Owner& owner) {
  const Constraints& constraints = owner.scenario->constraints;
  const auto* seller = owner.find<Seller>();
  const auto* rental = owner.find<Rental>();
  if (constraints.on_site.on() && seller != nullptr) return Constraint::on_site;
  if (constraints.no_interruptions.on() && owner.find<Spot>() != nullptr) return Constraint::no_interruptions;
  if (constraints.needs_cuda.on() && owner.source != nullptr && owner.source->chip().software != "cuda")
    return Constraint::needs_cuda;
  if (seller == nullptr) return Constraint::none;
  if (!(rental != nullptr ? allows_region(constraints, rental->region.value, rental->area)
                          : allows_region(constraints, "", "")))
    return Constraint::region;
  // A quote that names no seller is the user's own.
  const std::vector<std::string_view> providers = names_in(constraints.providers);
  const bool allowed =
      providers.empty() || seller->provider.value.empty() ||
      std::any_of(providers.begin(), providers.end(), [&](std::string_view name) { return seller->goes_by(name); });
  return allowed ? Constraint::none : Constraint::provider;
}

void check_constraints(const Scenario& scenario, const Catalog& catalog, Faults& faults) {
  const Constraints& constraints = scenario.constraints;
  for (const std::string_view region : names_in(constraints.region))
    check_region(catalog, region, true, "constraints.region", faults);
  for (const std::string_view name : names_in(constraints.providers))
    check_seller(scenario, catalog, name, "constraints.providers", faults);
}

}  // namespace flopcost

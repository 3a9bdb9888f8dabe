#include "explore/uncertainty.hpp"

#include <algorithm>

#include "scenario/linked.hpp"

namespace flopcost {
namespace {

constexpr double kDriverSpread = 0.2;

/// Names the unknown behind an input. A value that the user stated is an unknown of its own, unless its row says not.
std::string unknown_behind(const Scenario& scenario, const Address& address, bool own) {
  const Field& field = *address.field;
  const Source* source = address.owner(scenario).source;
  if (source == nullptr || (own && !field.shared_when_stated)) return address.path(scenario);
  return field.shared_unknown != nullptr ? field.shared_unknown(*source) : std::string(field.key);
}

bool holds_copy_of(const Scenario& scenario, const UncertainGroup& group, const Uncertain& input) {
  return std::any_of(group.inputs.begin(), group.inputs.end(), [&](const Uncertain& other) {
    return other.spread.low == input.spread.low && other.spread.high == input.spread.high &&
           are_copies(scenario, other.address, input.address);
  });
}

}  // namespace

std::vector<UncertainGroup> uncertainties(const Scenario& scenario, const Catalog& catalog, bool drivers) {
  std::vector<UncertainGroup> groups;
  for (const Address& address : applicable_inputs(scenario, catalog)) {
    const Field& field = *address.field;
    if (!field.numeric()) continue;
    const Input& input = address.input(scenario);
    std::optional<Spread> spread = spread_of(field, address.owner(scenario));
    if (!spread && drivers && field.always_in_tornado && input.value > 0) {
      spread.emplace(std::max(field.min, input.value * (1 - kDriverSpread)), input.value,
                     std::min(field.max, input.value * (1 + kDriverSpread)));
    }
    if (!spread) continue;
    const Uncertain uncertain{address, *spread};
    std::string name = unknown_behind(scenario, address, spread->yours || input.stated);
    auto group = std::find_if(groups.begin(), groups.end(), [&](const UncertainGroup& other) {
      return other.name == name || holds_copy_of(scenario, other, uncertain);
    });
    if (group == groups.end()) group = groups.insert(group, {std::move(name), {}});
    group->inputs.push_back(uncertain);
  }
  return groups;
}

void check_ranges(const Scenario& scenario, const Catalog& catalog, Faults& faults) {
  for (const Range& range : scenario.ranges) {
    const std::string path = "ranges." + range.path;
    const std::optional<Address> address = find_number(scenario, catalog, range.path, path, faults);
    if (!address) continue;
    for (const double end : {range.low, range.high}) {
      if (std::string fault = limit_fault(*address->field, end); !fault.empty()) faults.add(path, std::move(fault));
    }
  }
}

}  // namespace flopcost

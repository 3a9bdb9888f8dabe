#include "explore/uncertainty.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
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
    return other.low == input.low && other.high == input.high && are_copies(scenario, other.address, input.address);
  });
}

}  // namespace

double Uncertain::at(double share, double normal) const {
  const double reach = std::abs(normal) / kNormal90thPercentile;
  if (uniform) return low + share * (high - low);
  if (known(log_low)) return median * std::exp(reach * (normal < 0 ? log_low : log_high));
  return median + reach * ((normal < 0 ? low : high) - median);
}

std::vector<UncertainGroup> uncertainties(const Scenario& scenario, const Catalog& catalog, bool drivers) {
  std::vector<UncertainGroup> groups;
  for (const Address& address : applicable_inputs(scenario, catalog)) {
    const Field& field = *address.field;
    if (!field.numeric()) continue;
    const Input& input = address.input(scenario);
    Uncertain uncertain{address, input.low, input.value, input.high};
    const std::string path = scenario.ranges.empty() ? "" : address.path(scenario);
    const auto range =
        std::find_if(scenario.ranges.begin(), scenario.ranges.end(), [&](const Range& r) { return r.path == path; });
    const bool ranged = range != scenario.ranges.end();
    if (ranged) {
      uncertain = {address,     range->low,     std::sqrt(range->low * range->high),
                   range->high, range->uniform, Editor::As::typed};
    } else if (!known(input.low) && drivers && field.always_in_tornado && input.value > 0) {
      uncertain.low = std::max(field.min, input.value * (1 - kDriverSpread));
      uncertain.high = std::min(field.max, input.value * (1 + kDriverSpread));
    }
    if (!known(uncertain.low)) continue;
    if (uncertain.low > 0 && uncertain.median > 0) {
      uncertain.log_low = std::log(uncertain.low / uncertain.median);
      uncertain.log_high = std::log(uncertain.high / uncertain.median);
    }
    std::string name = unknown_behind(scenario, address, ranged || input.stated);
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

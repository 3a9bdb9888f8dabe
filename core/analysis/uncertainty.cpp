#include "analysis/uncertainty.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/lever.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace flopcost {
namespace {

constexpr double kDriverSpread = 0.2;

bool is_speed(std::string_view key) {
  return key == "speed_factor" || key == "tokens_per_s_per_accelerator" || key == "mfu";
}

/// Names the unknown behind an input. A value that the user stated is an unknown of its own, unless it is a chip's
/// speed.
std::string unknown_behind(const Scenario& scenario, const Address& address, bool own) {
  const Option* option = address.option_in(scenario);
  const std::string_view key = address.field->key;
  if (option == nullptr || option->machine.chip == nullptr) return address.path(scenario);
  const Chip& chip = *option->machine.chip;
  if (is_speed(key)) return "speed/" + chip.id;
  if (own) return address.path(scenario);
  if (key == "usd_per_node_hour")
    return join(
        {option->rents(Purchase::spot) ? "spot/" : "rent/", option->provider.value, "/", option->instance.value});
  if (key == "usd_per_node") return "server/" + chip.id;
  if (key == "porting_weeks") return "port/" + chip.software;
  return join({key, key == "interruptions_per_node_day" && option->rents(Purchase::spot) ? "/spot" : ""});
}

bool holds_copy_of(const Scenario& scenario, const UncertainGroup& group, const Uncertain& input) {
  return std::any_of(group.inputs.begin(), group.inputs.end(), [&](const Uncertain& other) {
    return other.low == input.low && other.high == input.high && are_copies(scenario, other.address, input.address);
  });
}

}  // namespace

double Uncertain::at(double share, double normal) const {
  const double reach = std::abs(normal) / kNormal90thPercentile;
  const double end = normal < 0 ? low : high;
  const double value = uniform                 ? low + share * (high - low)
                       : low > 0 && median > 0 ? median * std::pow(end / median, reach)
                                               : median + reach * (end - median);
  return snap(*address.field, value);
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
      uncertain = {address, range->low, std::sqrt(range->low * range->high), range->high, range->uniform};
    } else if (!known(input.low) && drivers && field.driver && input.value > 0) {
      uncertain.low = std::max(field.min, input.value * (1 - kDriverSpread));
      uncertain.high = std::min(field.max, input.value * (1 + kDriverSpread));
    }
    if (!known(uncertain.low)) continue;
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

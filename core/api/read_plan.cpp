#include "api/read_plan.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/limits.hpp"

namespace flopcost {

std::vector<FixedOrder> read_orders(const Json& list, const std::string& path, Faults& faults) {
  constexpr std::size_t kMostOrders = kMostSources * kMostPlanMonths;
  std::vector<FixedOrder> orders;
  if (!list.is_null() && (!list.is_array() || list.size() > kMostOrders))
    faults.add(path, join({"This must be a list of at most ", format_number(kMostOrders), " orders."}));
  for (std::size_t i = 0; list.is_array() && i < list.size() && !faults.has(path); ++i) {
    const std::string at = child_path(path, std::to_string(i));
    const Json& source = member(list[i], "source");
    if (list[i].is_object()) allow_keys(list[i], {"source", "month", "nodes"}, at, faults);
    if (!source.is_string()) faults.add(at + ".source", "An order needs the id of one of the plan's sources.");
    const double month = read_whole(member(list[i], "month"), 0, kMostPlanMonths - 1, at + ".month", faults);
    const double nodes = read_whole(member(list[i], "nodes"), 0, kMostNodes, at + ".nodes", faults);
    const FixedOrder order{source.is_string() ? source.get<std::string>() : "",
                           static_cast<std::size_t>(known_or(month, 0)), known_or(nodes, 0)};
    const auto same = [&](const FixedOrder& other) {
      return other.source == order.source && other.month == order.month;
    };
    if (known(month) && std::any_of(orders.begin(), orders.end(), same))
      faults.add(at, "Another order has the same source and month.");
    orders.push_back(order);
  }
  return orders;
}

std::vector<std::pair<std::string, double>> read_speeds(const Json& json, const std::string& path, Faults& faults) {
  constexpr std::size_t kMostChips = 100;
  std::vector<std::pair<std::string, double>> speeds;
  if (json.is_null()) return speeds;
  if (!json.is_object() || json.size() > kMostChips)
    return faults.add(path, "This must be an object with a speed for each of some chips, such as {\"h100\": 900}."),
           speeds;
  for (const auto& entry : json.items()) {
    const std::string at = child_path(path, entry.key());
    const double speed = read_number(entry.value(), 0, 1e8, at, faults);
    if (speed > 0 && speed < 0.001) faults.add(at, "A speed must be at least 0.001, or 0 where the part does not run.");
    speeds.emplace_back(entry.key(), speed);
  }
  return speeds;
}

}  // namespace flopcost

#pragma once

#include <vector>

#include "plan/dispatch.hpp"

namespace flopcost {

/// One for each month of the horizon.
std::vector<MonthLoad> loads_of(const Planning& planning, const OrderBook& book);
/// The same for the first `months`. `taken` gets the node-months that each part has of each source.
std::vector<MonthLoad> loads_of(const Planning& planning, const OrderBook& book, std::size_t months,
                                Grid<double>* taken);
/// A pool for each source that is used, until `end`.
Plan plan_orders(const Planning& planning, const OrderBook& book, std::span<const MonthLoad> loads, Months end);
/// The same orders for the work as it is now. A training run keeps its dates, on as many nodes as it now needs.
Plan plan_orders(const Workload& workload, const Option& option, OrderBook book, double demand_scale);

}  // namespace flopcost

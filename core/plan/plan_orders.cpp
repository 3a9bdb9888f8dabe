#include "plan/plan_orders.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plan/ongoing.hpp"

namespace flopcost {
namespace {

/// A source's months, with alike ones of the same year as one period.
std::vector<Period> periods_of(const Planning& planning, std::size_t source, const Grid<double>& held,
                               std::span<const MonthLoad> loads, Months end) {
  const Supply& supply = planning.supplies[source];
  const double goodput = supply.hourly ? ongoing_goodput(supply.source->downtime) : 1;
  const auto use_in = [&](std::size_t month) {
    const MonthLoad& load = loads[month];
    return std::array{std::max(held[month][source], load.most[source]), load.busy[source], load.beyond[source]};
  };
  std::vector<Period> periods;
  for (std::size_t month = 0; month < loads.size(); ++month) {
    const When when = planning.timeline.month(month).within(When::until(end));
    const auto [nodes, busy, beyond] = use_in(month);
    if (when.length() <= kInstant || nodes + beyond == 0) continue;
    if (std::fmod(when.from.value(), kMonthsPerYear) == 0 || use_in(month) != use_in(month - 1))
      periods.push_back({when, nodes});
    Period& period = periods.back();
    period.when.to = when.to;
    period.busy += Nodes(busy / goodput) * when.hours();
    period.overflow += Nodes(beyond) * when.hours();
  }
  return periods;
}

MonthLoad load_at_changeover(const Planning& planning, OrderBook book, std::span<const double> held,
                             Grid<double>* taken) {
  const Changeover& change = book.changeover;
  MonthLoad whole;
  for (const double share : {1 - change.share, change.share}) {
    Grid<double> parts(planning.timeline.parts.size(), held.size());
    const MonthLoad load = Dispatch(planning, book).load(change.month, held, &parts);
    for (std::size_t source = 0; source < held.size(); ++source) {
      whole.busy[source] += share * load.busy[source];
      whole.beyond[source] += share * load.beyond[source];
      whole.most[source] = std::max(whole.most[source], load.most[source]);
    }
    whole.most_beyond = std::max(whole.most_beyond, load.most_beyond);
    for (std::size_t cell = 0; taken != nullptr && cell < parts.cells().size(); ++cell)
      taken->cells()[cell] += share * parts.cells()[cell];
    std::copy(change.rates.begin(), change.rates.end(), book.rates[change.month].begin());
  }
  return whole;
}

}  // namespace

std::vector<MonthLoad> loads_of(const Planning& planning, const OrderBook& book) {
  return loads_of(planning, book, planning.timeline.months, nullptr);
}

std::vector<MonthLoad> loads_of(const Planning& planning, const OrderBook& book, std::size_t months,
                                Grid<double>* taken) {
  Dispatch dispatch(planning, book);
  const Grid<double> held = planning.held(book.nodes);
  std::vector<MonthLoad> loads;
  loads.reserve(months);
  for (std::size_t month = 0; month < months; ++month) {
    const bool divided = book.changeover.share > 0 && month == book.changeover.month;
    loads.push_back(divided ? load_at_changeover(planning, book, held[month], taken)
                            : dispatch.load(month, held[month], taken));
  }
  return loads;
}

Plan plan_orders(const Planning& planning, const OrderBook& book, std::span<const MonthLoad> loads, Months end) {
  Plan plan(planning.option);
  plan.end = end;
  const Grid<double> held = planning.held(book.nodes);
  const auto chip_months = [&](std::size_t source) {
    double nodes = 0;
    for (const MonthLoad& load : loads) nodes += load.busy[source];
    return nodes * planning.supplies[source].source->node.accelerators_per_node;
  };
  double all = 0;
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) all += chip_months(source);

  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    std::vector<Order> orders = planning.orders_of(book, source);
    std::erase_if(orders, [&](const Order& order) { return order.month >= end; });
    std::vector<Period> periods = periods_of(planning, source, held, loads, end);
    if (periods.empty() && orders.empty()) continue;
    // Nodes that never arrive are paid for all the same.
    if (periods.empty()) periods.push_back({{end - kInstant * 1000, end}});
    Pool& pool = planning.add_pool(source, plan);
    for (const Order& order : orders) pool.orders.emplace_back(order);
    Months in_use;
    for (const Period& period : periods) in_use += pool.periods.emplace_back(period).when.length();
    // Its share of the whole horizon's data falls in the months in which it is used.
    const double share = all > 0 ? chip_months(source) / all * (end / in_use) : 0;
    pool.data = {planning.workload.data_gb, planning.workload.egress_gb, share};
  }
  return plan;
}

Plan plan_orders(const Workload& workload, const Option& option, OrderBook book, double demand_scale) {
  const Planning planning(workload, option, *book.abilities, timeline_of(workload, demand_scale));
  // The horizon may have been drawn afresh too.
  const std::size_t sources = planning.supplies.size();
  const std::size_t months = planning.timeline.months;
  const OrderBook was = std::exchange(book, {book.abilities, {sources, months}, book.runs, {months, sources}});
  for (std::size_t source = 0; source < sources; ++source) {
    for (std::size_t month = 0, last = was.nodes[source].size() - 1; month < months; ++month) {
      book.nodes[source][month] = month <= last ? was.nodes[source][month] : 0;
      book.rates[month][source] = was.rates[std::min(month, last)][source];
    }
  }
  for (Booking& run : book.runs)
    run.nodes = round_up(run.nodes / book.abilities->of[run.part][run.source].speed_on(option.sources()[run.source]));
  return plan_orders(planning, book, loads_of(planning, book), planning.timeline.end);
}

}  // namespace flopcost

#include "plan/order_book.hpp"

#include <algorithm>

#include "plan/fleet_limits.hpp"

namespace flopcost {
namespace {

/// Standing work books capacity blocks for this long, which whole weeks fit with little left over.
constexpr Months kBlockOfMonths{2};

Supply supply_of(const Source& source) {
  Supply supply{
      .source = &source, .hourly = source.is<Hourly>(), .fewest = fewest_nodes(source), .most = most_nodes(source)};
  if (supply.hourly) return supply;
  supply.lead = months_to_arrive(source);
  const Months last = lead_of(source) + (source.is<Block>() ? kBlockOfMonths : source.life());
  supply.span = static_cast<std::size_t>(std::max(0.0, std::floor(last.value()) - static_cast<double>(supply.lead)));
  return supply;
}

}  // namespace

double most_nodes_in(const OrderBook& book, std::size_t source) { return book.most_nodes[source]; }

Planning::Planning(const Workload& whole, const Option& of, const Abilities& abilities, Timeline work_by_month)
    : workload(whole),
      option(of),
      timeline(std::move(work_by_month)),
      work(timeline.parts.size(), of.sources().size()),
      grain(work) {
  for (const Source& source : option.sources()) {
    for (std::size_t part = 0; part < timeline.parts.size(); ++part) {
      const Ability& ability = abilities.of[part][supplies.size()];
      work[part][supplies.size()] = ability.work * ability.speed_on(source);
      grain[part][supplies.size()] = ability.grain;
    }
    supplies.push_back(supply_of(source));
    if (option.is<Planned>()) supplies.back().ported_by = months_to_port(source);
  }
  if (option.only<Fixed>()) bridged_until = supplies.front().lead;
}

double Planning::most_wanted(std::size_t source) const {
  double most = supplies[source].fewest;
  for (std::size_t month = 0; month < timeline.months; ++month) {
    double nodes = 0;
    for (std::size_t part = 0; part < timeline.parts.size(); ++part) {
      if (work[part][source] > 0) nodes += timeline.peak(part, month) / work[part][source] + grain[part][source];
    }
    most = std::max(most, nodes);
  }
  return most;
}

Grid<double> Planning::held(const Grid<double>& ordered) const {
  Grid<double> nodes(timeline.months, supplies.size());
  for (std::size_t source = 0; source < supplies.size(); ++source) {
    for (std::size_t month = 0; month < timeline.months; ++month) {
      if (ordered[source][month] == 0) continue;
      const auto [from, to] = served_by(source, month);
      for (std::size_t served = from; served < to; ++served) nodes[served][source] += ordered[source][month];
    }
  }
  return nodes;
}

Order Planning::order(std::size_t source, std::size_t month, double nodes) const {
  Order made{Months(static_cast<double>(month)), nodes};
  if (const auto* block = supplies[source].source->as<Block>())
    made.booked = booked_hours(*block, to_hours(std::min(kBlockOfMonths, timeline.planned - made.month)));
  return made;
}

Pool& Planning::add_pool(std::size_t source, Plan& plan) const {
  Pool& pool = plan.pools.emplace_back(supplies[source].source, part_of(option, *supplies[source].source));
  pool.planned = timeline.planned;
  pool.stops = plan.end;
  pool.continues = workload.as<Ongoing>()->continues.on() && plan.end == timeline.planned;
  return pool;
}

std::vector<Order> Planning::orders_of(const OrderBook& book, std::size_t source) const {
  std::vector<Order> orders;
  for (std::size_t month = 0; month < timeline.months; ++month) {
    if (book.nodes[source][month] > 0) orders.push_back(order(source, month, book.nodes[source][month]));
    for (const Booking& run : book.runs) {
      if (run.source == source && run.month == month && run.booked > Hours(0))
        orders.push_back({timeline.month(month).from, run.nodes, run.booked});
    }
  }
  return orders;
}

}  // namespace flopcost

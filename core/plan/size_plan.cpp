#include "plan/size_plan.hpp"

#include <algorithm>

#include "plan/evaluate.hpp"
#include "plan/fleet_limits.hpp"
#include "plan/plan_orders.hpp"
#include "plan/plan_search.hpp"

namespace flopcost {
namespace {

/// A search merges the slices of a month beyond so many. The bill has them all.
constexpr std::size_t kMostSlicesSearched = 24;

bool can_run(const Abilities& abilities, std::size_t part, std::size_t source) {
  return !abilities.of[part][source].obstacle;
}

/// Sources that do no part are barred, and so are those that a plan would have to borrow on a condition.
PlanRules free_rules(const Planning& planning, const Abilities& abilities) {
  const std::size_t months = planning.timeline.months;
  const auto* planned = planning.option.as<Planned>();
  PlanRules rules{{planning.supplies.size(), months, kUnknown}};
  for (std::size_t index = 0; index < planning.supplies.size(); ++index) {
    const Source& source = *planning.supplies[index].source;
    bool useful = false;
    for (std::size_t part = 0; part < planning.timeline.parts.size(); ++part)
      useful = useful || can_run(abilities, part, index);
    rules.barred[index] = !useful || (planned != nullptr && planned->borrows && condition_on(source));
    if (!source.is<Owned>() || !source.as<Owned>()->already_owned.on()) continue;
    std::fill(rules.fixed[index].begin(), rules.fixed[index].end(), 0);
    rules.fixed[index][0] = useful ? source.nodes.value : 0;
  }
  return rules;
}

/// A source's own `nodes` are its order of today, unless it is another option that the plan only borrows.
std::optional<Reason> fix_orders(const Planning& planning, PlanRules& rules) {
  const auto* planned = planning.option.as<Planned>();
  const std::span<const Source> sources = planning.option.sources();
  for (std::size_t index = 0; index < sources.size() && (planned == nullptr || !planned->borrows); ++index) {
    if (sources[index].nodes.stated && !planning.supplies[index].hourly) rules.fixed[index][0] = sources[index].nodes;
  }
  if (planned == nullptr) return std::nullopt;
  for (const FixedOrder& order : planned->orders) {
    const auto source =
        std::find_if(sources.begin(), sources.end(), [&](const Source& one) { return one.id() == order.source; });
    const auto index = static_cast<std::size_t>(source - sources.begin());
    const bool possible = source != sources.end() && !source->is<Hourly>() && !rules.barred[index] &&
                          order.month < planning.timeline.months;
    if (possible) rules.fixed[index][order.month] = order.nodes;
    if (!possible && order.nodes > 0)
      return Reason{Why::stray_order, nullptr, {{"month", static_cast<double>(order.month)}}};
  }
  return std::nullopt;
}

std::optional<Reason> why_some_part_cannot(const Planning& planning, const Abilities& abilities,
                                           const PlanRules& rules) {
  for (std::size_t part = 0; part < planning.timeline.parts.size(); ++part) {
    bool placed = false;
    for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
      const bool only_bridges = planning.supplies[source].hourly && rules.hourly_until < planning.timeline.months;
      placed = placed || (can_run(abilities, part, source) && !rules.barred[source] && !only_bridges);
    }
    if (!placed) return Reason{Why::part_has_no_source, nullptr, {{"part", static_cast<double>(part)}}};
  }
  return std::nullopt;
}

Fleet fleet_of(const Planning& planning, OrderBook book, std::span<const MonthLoad> loads) {
  const Grid<double> held = planning.held(book.nodes);
  Fleet fleet;
  book.most_nodes.assign(planning.supplies.size(), 0);
  book.most_accelerators = 0;
  std::vector<double> chip_months(planning.supplies.size());
  for (std::size_t month = 0; month < loads.size(); ++month) {
    double all = 0;
    double fixed = 0;
    double chips = 0;
    for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
      const double nodes = std::max(held[month][source], loads[month].most[source]);
      book.most_nodes[source] = std::max(book.most_nodes[source], nodes);
      chip_months[source] += loads[month].busy[source] * planning.supplies[source].source->node.accelerators_per_node;
      all += nodes;
      chips += nodes * planning.supplies[source].source->node.accelerators_per_node;
      fixed += planning.supplies[source].hourly ? 0 : nodes;
    }
    book.most_accelerators = std::max(book.most_accelerators, chips);
    fleet.nodes = std::max(fleet.nodes, all);
    fleet.base_nodes = std::max(fleet.base_nodes, fixed);
  }
  book.busiest =
      static_cast<std::size_t>(std::max_element(chip_months.begin(), chip_months.end()) - chip_months.begin());
  const Capability& way = book.abilities->of[0][book.busiest].way;
  fleet.fit = OngoingFit{way, way};
  fleet.orders = std::make_shared<const OrderBook>(std::move(book));
  return fleet;
}

Planning planning_for(const Scenario& scenario, const Option& option, const Abilities& abilities, double demand_scale) {
  return {scenario.workload, option, abilities, timeline_of(scenario.workload, demand_scale)};
}

Outcome solve(const Planning& planning, const Market& market, const PlanRules& rules, OrderBook start, bool thorough) {
  if (std::optional<Reason> reason = why_some_part_cannot(planning, *start.abilities, rules)) return failed(*reason);
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    if (!(planning.most_wanted(source) <= kMostNodesNeeded)) return failed({Why::beyond_reckoning});
  }
  Planning coarse = planning;
  coarse.timeline = coarsened(std::move(coarse.timeline), kMostSlicesSearched);
  Trial best = search_plan(coarse, market, rules, std::move(start), thorough);
  if (best.flaw) return failed(*best.flaw);
  const std::vector<MonthLoad> loads = loads_of(planning, best.book);
  Ledger ledger;
  const Cost cost = price(plan_orders(planning, best.book, loads, planning.timeline.end), market, ledger);
  return {.fleet = fleet_of(planning, std::move(best.book), loads), .cost = cost};
}

OrderBook empty_book(const Planning& planning, std::shared_ptr<const Abilities> abilities) {
  return {std::move(abilities), {planning.supplies.size(), planning.timeline.months}};
}

}  // namespace

Outcome size_plan(const Scenario& scenario, const Option& option, const Workspace& workspace, Shock shock) {
  if (option.sources().empty()) return failed({Why::no_sources, nullptr, {{"most", kMostSources}}});
  if (scenario.workload.as<Ongoing>()->months.value > kMostPlanMonths)
    return failed({Why::horizon_too_long, nullptr, {{"most", kMostPlanMonths}}});
  const auto abilities = std::make_shared<const Abilities>(abilities_of(scenario, option, workspace));
  const Planning planning = planning_for(scenario, option, *abilities, shock.demand);
  PlanRules rules = free_rules(planning, *abilities);
  if (std::optional<Reason> reason = fix_orders(planning, rules)) return failed(*reason);
  return solve(planning, market_of(scenario, shock), rules, empty_book(planning, abilities), true);
}

Outcome replan(const Scenario& scenario, const Option& option, const Fleet& fleet, Shock shock, Kept kept,
               bool thorough) {
  const OrderBook& book = *fleet.orders;
  const Planning planning = planning_for(scenario, option, *book.abilities, shock.demand);
  PlanRules rules = free_rules(planning, *book.abilities);
  fix_orders(planning, rules);
  for (std::size_t source = 0; source < planning.supplies.size() && kept == Kept::signed_now; ++source) {
    rules.fixed[source][0] = book.nodes[source][0];
  }
  rules.keeps_todays_runs = kept == Kept::signed_now;
  return solve(planning, market_of(scenario, shock, true), rules, book, thorough);
}

Outcome plan_by_policy(const Scenario& scenario, const Option& option, const Fleet& fleet, Policy policy) {
  Option uncapped = option;
  if (auto* planned = std::get_if<Planned>(&uncapped.kind)) planned->max_committed_usd = {};
  const std::shared_ptr<const Abilities>& abilities = fleet.orders->abilities;
  const Planning planning = planning_for(scenario, uncapped, *abilities, 1);
  PlanRules rules = free_rules(planning, *abilities);
  if (policy == Policy::committed) rules.hourly_until = 0;
  for (std::size_t index = 0; index < planning.supplies.size(); ++index) {
    const Source& source = *planning.supplies[index].source;
    const bool fixed =
        policy == Policy::owned ? source.is<Owned>() : policy == Policy::committed && source.is<Commitment>();
    if (fixed && !rules.barred[index] && policy == Policy::owned)
      rules.hourly_until = std::min(rules.hourly_until, planning.supplies[index].lead);
    if (fixed || (source.is<OnDemand>() && policy != Policy::committed)) continue;
    rules.barred.set(index);
    std::fill(rules.fixed[index].begin(), rules.fixed[index].end(), 0);
  }
  if (policy == Policy::owned && rules.hourly_until >= planning.timeline.months) return failed({Why::no_sources});
  return solve(planning, market_of(scenario), rules, empty_book(planning, abilities), true);
}

Fleet at_speed_limit(const Option& option, Fleet fleet, double Input::*end) {
  OrderBook book = *fleet.orders;
  Abilities abilities = *book.abilities;
  const std::span<const Source> sources = option.sources();
  for (std::size_t cell = 0; cell < abilities.of.cells().size(); ++cell) {
    Ability& ability = abilities.of.cells()[cell];
    const Number& factor = sources[cell % sources.size()].speed.speed_factor;
    if (ability.estimated) ability.figure /= known_or(factor.*end / factor, 1);
  }
  book.abilities = std::make_shared<const Abilities>(std::move(abilities));
  fleet.orders = std::make_shared<const OrderBook>(std::move(book));
  return fleet;
}

Fleet refit_plan(const Scenario& scenario, const Option& option, Fleet fleet, const Workspace& workspace) {
  OrderBook book = *fleet.orders;
  book.abilities = std::make_shared<const Abilities>(abilities_of(scenario, option, workspace));
  for (Booking& run : book.runs) {
    const std::vector<Booking>& ways = book.abilities->bookings;
    const auto same = std::find_if(
        ways.begin(), ways.end(), [&](const Booking& way) { return way.part == run.part && way.source == run.source; });
    if (same != ways.end()) run = *same;
    if (same == ways.end()) run.nodes = kUnknown;
  }
  fleet.orders = std::make_shared<const OrderBook>(std::move(book));
  return fleet;
}

}  // namespace flopcost

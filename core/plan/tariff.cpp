#include "plan/tariff.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "plan/ongoing.hpp"

namespace flopcost {
namespace {

/// An order or a period this small bears only the costs that do not depend on its size.
constexpr double kTrace = 1e-7;
constexpr Money kAmple{1e15};

Period trace_at(Months month) { return {{month - Months(kTrace), month}}; }

}  // namespace

PriceProbe::PriceProbe(const Planning& planning, const Market& market)
    : planning_(planning), finance_(*market.finance), market_(market), holdings_(planning.supplies.size()) {
  finance_.allowances.clear();
  market_.finance = &finance_;
  const Timeline& timeline = planning.timeline;
  const Discounting discounting(market.discount_rate);
  for (std::size_t month = 0; month < timeline.months; ++month)
    month_weights_.push_back(discounting.factor(timeline.month(month)) * timeline.month(month).length().value());
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    double node_months = 0;
    for (std::size_t part = 0; part < timeline.parts.size(); ++part) {
      const double work = planning.work[part][source];
      for (std::size_t month = 0; work > 0 && month < timeline.months; ++month)
        node_months += timeline.mean(part, month) / work;
    }
    usual_.push_back(std::max(1.0, std::round(node_months / static_cast<double>(timeline.months))));
  }
}

Money PriceProbe::present(std::size_t source, std::span<const Order> orders, const Period& period,
                          const Market& market) {
  Plan plan(planning_.option);
  plan.end = planning_.timeline.planned;
  Pool& pool = planning_.add_pool(source, plan);
  for (const Order& order : orders.first(planning_.supplies[source].hourly ? 0 : orders.size()))
    pool.orders.emplace_back(order);
  pool.periods.emplace_back(period);
  pool.data.share = 0;
  return price(plan, market, ledger_).present;
}

/// Upkeep goes by the hardware that was bought. A term's own charges are no part of holding its nodes.
Order PriceProbe::order_behind(std::size_t source, double nodes) const {
  return planning_.order(source, 0, planning_.supplies[source].source->is<Owned>() ? nodes : kTrace);
}

/// An order's months, with no nodes held in them.
Period PriceProbe::bare_months(std::size_t source, std::size_t month) const {
  const auto [from, to] = planning_.served_by(source, month);
  const Months start = planning_.timeline.month(month).from + lead_of(*planning_.supplies[source].source);
  return from < to ? Period{{start, planning_.timeline.month(to - 1).to}} : trace_at(planning_.timeline.planned);
}

Money PriceProbe::held(std::size_t source, std::size_t month, double nodes, double busy_share, const Market& market) {
  const When when = planning_.timeline.month(month);
  const Order order = order_behind(source, nodes);
  return present(source, {&order, 1}, {when, nodes, Nodes(nodes * busy_share) * when.hours()}, market);
}

Tariff PriceProbe::tariff(const Allowance* ample) {
  Finance finance = finance_;
  Market market = market_;
  market.finance = &finance;
  if (ample != nullptr) finance.allowances.emplace_back(*ample).sum = kAmple;
  const std::size_t months = planning_.timeline.months;
  Tariff tariff{{usual_.size(), months, kUnlimited}, {months, usual_.size(), kUnlimited}};
  for (std::size_t source = 0; source < usual_.size(); ++source) {
    const Supply& supply = planning_.supplies[source];
    const double nodes = usual_[source];
    const auto busy_rate = [&](std::size_t month) {
      const double hours = supply.hourly ? 1 / ongoing_goodput(supply.source->downtime) : 1;
      const Money added = held(source, month, nodes, hours, market) - held(source, month, nodes, 0, market);
      return std::max(0.0, added.value() / nodes);
    };
    const auto ordering = [&](std::size_t month, double count) {
      const Order order = planning_.order(source, month, count);
      return present(source, {&order, 1}, bare_months(source, month), market);
    };
    // A held node's power or logs cost the same in any month.
    const std::size_t first = std::min(supply.lead, months - 1);
    const double held_rate = supply.hourly ? 0 : busy_rate(first) / month_weights_[first];
    for (std::size_t month = 0; month < months; ++month) {
      tariff.rates[month][source] =
          known_or(supply.hourly ? busy_rate(month) : held_rate * month_weights_[month], kUnlimited);
      const auto [from, to] = planning_.served_by(source, month);
      if (from < to)
        tariff.orders[source][month] =
            known_or((ordering(month, nodes) - ordering(month, kTrace)).value() / nodes, kUnlimited);
    }
  }
  return tariff;
}

double PriceProbe::holding(std::size_t source, std::size_t month, double nodes) {
  if (nodes == 0) return 0;
  const auto [known_cost, added] = holdings_[source].try_emplace(nodes);
  if (added) {
    const std::size_t first = std::min(planning_.supplies[source].lead, planning_.timeline.months - 1);
    const Order order = order_behind(source, nodes);
    const Money bare = present(source, {&order, 1}, trace_at(planning_.timeline.month(first).to), market_);
    known_cost->second = known_or((held(source, first, nodes, 0, market_) - bare).value(), 0) / month_weights_[first];
  }
  return known_cost->second * month_weights_[month];
}

double PriceProbe::full_use_rate(std::size_t source, const Tariff& tariff) {
  const double running =
      (tariff.rates[0][source] + holding(source, 0, usual_[source]) / usual_[source]) / month_weights_[0];
  if (planning_.supplies[source].hourly) return running;
  const auto [from, to] = planning_.served_by(source, 0);
  const std::span<const double> served = std::span(month_weights_).subspan(from, to - from);
  return running + tariff.orders[source][0] / std::accumulate(served.begin(), served.end(), 0.0);
}

Money PriceProbe::entry(std::size_t source) {
  const Order order = planning_.order(source, 0, kTrace);
  Plan none(planning_.option);
  none.end = planning_.timeline.planned;
  const Money shared = price(none, market_, ledger_).present;
  return present(source, {&order, 1}, trace_at(none.end), market_) - shared;
}

Money PriceProbe::commitment(std::size_t source, const Order& order, const std::vector<Order>& orders) {
  // A ledger counts only what is signed today, so the order is placed today, at the rents of its own month.
  Market then = market_;
  then.rent_shock = market_.rent_for_term_from(order.month);
  then.signed_before_shock = false;
  const double all = nodes_in(orders);
  const auto signing = [&](double nodes) {
    const std::array placed{Order{Months(0), nodes, order.booked}, Order{Months(kTrace), all - nodes, order.booked}};
    present(source, placed, {When::until(planning_.timeline.planned)}, then);
    return ledger_.committed();
  };
  const auto earlier = [&](const Order& other) { return other.month < order.month; };
  if (std::none_of(orders.begin(), orders.end(), earlier)) return signing(order.nodes);
  return (signing(order.nodes) - signing(order.nodes * kTrace)) / (1 - kTrace);
}

}  // namespace flopcost

#include "plan/judge.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "plan/descent.hpp"
#include "plan/layer.hpp"
#include "plan/plan_orders.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kWorkInAPolish = 40'000;
/// A way between two books is searched at this many points, and then as finely again around the best.
constexpr int kPointsBetween = 6;
constexpr int kPassesBetween = 3;
/// A changeover is found to within about this many months.
constexpr double kChangeoverWithin = 0.01;

/// Each source's running total of orders is rounded, so that its fleet is never a whole node off.
OrderBook between(const Planning& planning, const OrderBook& from, const OrderBook& to, double along) {
  OrderBook book = from;
  const std::size_t months = planning.timeline.months;
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    double moved = 0;
    for (std::size_t month = 0; month < months; ++month) {
      const double before = std::floor(moved + 0.5);
      moved += along * (to.nodes[source][month] - from.nodes[source][month]);
      book.nodes[source][month] += std::floor(moved + 0.5) - before;
    }
  }
  for (std::size_t month = 0; static_cast<double>(month) + 0.5 < along * static_cast<double>(months); ++month)
    std::copy(to.rates[month].begin(), to.rates[month].end(), book.rates[month].begin());
  return book;
}

/// The likeliest to save come first.
std::vector<std::vector<Change>> small_changes(const Planning& planning, const Grid<double>& ordered,
                                               const Grid<double>& prices) {
  std::vector<Change> open;
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    for (std::size_t month = 0; month < planning.timeline.months; ++month) {
      if (prices[source][month] != kUnlimited) open.push_back({source, month, ordered[source][month]});
    }
  }
  const auto arrival = [&](const Change& order) {
    return static_cast<int>(planning.served_by(order.source, order.month).first);
  };
  std::array<std::vector<std::vector<Change>>, 3> tiers;
  for (const auto& [source, month, nodes] : open) {
    tiers[nodes > 0 ? 0 : 2].push_back({{source, month, 1}});
    if (nodes == 0) continue;
    tiers[0].push_back({{source, month, -1}});
    if (nodes > 1) tiers[0].push_back({{source, month, -nodes}});
    for (const Change& other : open) {
      const int apart = std::abs(arrival(other) - arrival({source, month, nodes}));
      if (apart > 1 || (other.source == source && apart == 0)) continue;
      tiers[1].push_back({{source, month, -1}, {other.source, other.month, 1}});
      if (nodes > 1) tiers[1].push_back({{source, month, -nodes}, {other.source, other.month, nodes}});
    }
  }
  for (std::size_t tier = 1; tier < tiers.size(); ++tier)
    std::move(tiers[tier].begin(), tiers[tier].end(), std::back_inserter(tiers[0]));
  return std::move(tiers[0]);
}

/// The money that all of a book's orders bind.
Money committed_by(const Planning& planning, const OrderBook& book, PriceProbe& probe) {
  Money committed;
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    const std::vector<Order> orders = planning.orders_of(book, source);
    for (const Order& order : orders) committed += probe.commitment(source, order, orders);
  }
  return committed;
}

}  // namespace

bool Trial::beats(const Trial& other) const {
  if (flaw && other.flaw) return over_cap() && !(other.flaw->figure("usd") <= flaw->figure("usd"));
  return !flaw && (other.flaw || present < other.present - Money(1e-10 * std::abs(present.value())));
}

Trial Judge::operator()(OrderBook book) {
  Trial trial{std::move(book)};
  const std::vector<MonthLoad> loads = loads_of(planning_, trial.book);
  const Grid<double> held = planning_.held(trial.book.nodes);
  work_ += loads.size() * planning_.timeline.shares.size() * planning_.timeline.parts.size();
  for (std::size_t month = 0; month < loads.size() && !trial.flaw; ++month) {
    for (std::size_t source = 0; source < planning_.supplies.size(); ++source) {
      if (held[month][source] + loads[month].most[source] > 0) trial.used.set(source);
    }
    const bool past_limits = nodes_past_limits(planning_, held[month]) > 0;
    if (past_limits || (loads[month].most_beyond > 0 && month >= planning_.bridged_until))
      trial.flaw = {
          past_limits ? Why::orders_past_limits : Why::demand_unmet, nullptr, {{"month", static_cast<double>(month)}}};
  }
  if (trial.flaw) return trial;
  trial.present =
      price(plan_orders(planning_, trial.book, loads, planning_.timeline.planned), market_, ledger_).present;
  trial.unspent.assign(ledger_.unspent().begin(), ledger_.unspent().end());
  work_ += ledger_.entries().size();
  if (!known(trial.present)) trial.flaw = {Why::unknown_rate};
  if (!known(cap_)) return trial;
  const Money committed = committed_by(planning_, trial.book, probe_);
  if (committed > cap_ + Money(0.005))
    trial.flaw = {Why::over_commitment, nullptr, {{"usd", committed.value()}, {"most_usd", cap_.value()}}};
  return trial;
}

bool Judge::apply_cap() {
  if (const auto* planned = planning_.option.as<Planned>()) cap_ = Money(planned->max_committed_usd.value);
  return known(cap_);
}

Trial Judge::best_between(const Trial& from, const Trial& to) {
  Trial best = to.beats(from) ? to : from;
  double middle = to.beats(from) ? 1 : 0;
  double step = 1;
  for (int pass = 0; pass < kPassesBetween; ++pass) {
    const double low = pass == 0 ? 0 : std::max(0.0, middle - step);
    step = ((pass == 0 ? 1 : std::min(1.0, middle + step)) - low) / (kPointsBetween + 1);
    for (int point = 1; point <= kPointsBetween; ++point) {
      Trial trial = (*this)(between(planning_, from.book, to.book, low + point * step));
      if (trial.beats(best)) best = std::move(trial), middle = low + point * step;
    }
  }
  return best;
}

Trial Judge::until_spent(OrderBook book, std::size_t allowance, const Grid<double>& eager, const Grid<double>& plain) {
  Trial best{.flaw = Reason{Why::no_nodes}};
  for (double early = 0, late = static_cast<double>(planning_.timeline.months); late - early > kChangeoverWithin;) {
    const double when = (early + late) / 2;
    const auto month = static_cast<std::size_t>(when);
    book.rates = plain;
    std::copy_n(eager.cells().begin(), month * planning_.supplies.size(), book.rates.cells().begin());
    book.changeover = {month, when - std::floor(when), {eager[month].begin(), eager[month].end()}};
    Trial trial = (*this)(book);
    (trial.spends(allowance) ? late : early) = when;
    if (trial.beats(best)) best = std::move(trial);
  }
  return best;
}

void Judge::polish(Trial& best, const Grid<double>& prices) {
  const std::size_t enough = work_ + kWorkInAPolish;
  for (bool improved = true; improved && work_ < enough;) {
    improved = false;
    for (const std::vector<Change>& changes : small_changes(planning_, best.book.nodes, prices)) {
      if (work_ >= enough) break;
      OrderBook book = best.book;
      bool possible = true;
      for (const Change& change : changes)
        possible = (book.nodes[change.source][change.month] += change.nodes) >= 0 && possible;
      Trial trial = possible ? (*this)(std::move(book)) : Trial{.flaw = Reason{Why::no_nodes}};
      if (trial.beats(best)) best = std::move(trial), improved = true;
    }
  }
}

}  // namespace flopcost

#include "plan/plan_search.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "plan/descent.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostBookingsTried = 5;
/// Doing without a source is tried if using it at all costs this share of the plan.
constexpr double kEntryWorthAvoiding = 2e-4;
/// What an allowance pays for is never quite free, or nodes would be ordered for nothing.
constexpr double kMostRelief = 0.99;
/// With a mean demand of more nodes than this, one node is too small a share of the cost to matter.
constexpr double kFewNodes = 16;
constexpr int kHalvings = 6;
/// The weights on committed money that are tried, until one keeps it within the cap.
constexpr std::array kCommitmentWeights{0.25, 1.0, 4.0, 64.0, 1e6};

class PlanSearch {
 public:
  PlanSearch(const Planning& planning, const Market& market, const PlanRules& rules)
      : planning_(planning),
        rules_(rules),
        sources_(planning.supplies.size()),
        probe_(planning, market),
        judge_(planning, market, probe_),
        plain_(probe_.tariff()),
        barred_(rules.barred) {
    for (const Allowance& allowance : market.finance->allowances) allowances_.push_back({&allowance});
    for (std::size_t source = 0; source < sources_; ++source) full_use_.push_back(probe_.full_use_rate(source, plain_));
  }

  Trial run(OrderBook start, bool thorough) {
    const bool booked = !start.runs.empty();
    for (std::size_t part = 0; part < planning_.timeline.parts.size() && !booked; ++part) {
      const std::vector<Booking> ways = bookings_for(start, part, barred_);
      if (!ways.empty()) start.runs.push_back(ways.front());
    }
    best_ = settle(std::move(start), barred_, thorough);
    const auto choose = [&] {
      const bool moved = thorough && choose_bookings();
      return choose_sources() || moved;
    };
    if (choose() && thorough) keep(settle(best_.book, barred_, true));
    if (thorough) try_other_chips();
    // Only now, or doing without a source altogether would pass for the best way to keep within the cap.
    if (judge_.apply_cap()) best_ = judge_(best_.book);
    if (meet_allowances_and_cap() && (thorough || best_.over_cap()) && choose()) meet_allowances_and_cap();
    if (thorough) judge_.polish(best_, tariff(barred_).orders);
    return std::move(best_);
  }

 private:
  /// An allowance, and the share of the charges that it could meet which the tariff leaves out.
  struct WeightedAllowance {
    const Allowance* allowance;
    double weight = 0;
    Tariff ample;
  };

  bool keep(const Trial& trial) {
    const bool better = trial.beats(best_);
    if (better) best_ = trial;
    return better;
  }

  [[nodiscard]] Tariff tariff(SourceSet barred) const {
    Tariff bent = plain_;
    for (const auto table : {&Tariff::orders, &Tariff::rates}) {
      const std::span<const double> plain = (plain_.*table).cells();
      for (const WeightedAllowance& weighted : allowances_) {
        for (std::size_t cell = 0; weighted.weight > 0 && cell < plain.size(); ++cell) {
          double& each = (bent.*table).cells()[cell];
          if (each != kUnlimited)
            each = std::min(each, std::lerp(plain[cell], (weighted.ample.*table).cells()[cell], weighted.weight));
        }
      }
    }
    for (std::size_t source = 0; source < sources_; ++source) {
      for (std::size_t month = 0; month < planning_.timeline.months; ++month) {
        double& order = bent.orders[source][month];
        if (commitment_weight_ > 0) order += commitment_weight_ * commitments_[source][month];
        if (barred[source] || known(rules_.fixed[source][month])) order = kUnlimited;
        const Supply& supply = planning_.supplies[source];
        if (month + supply.lead < supply.ported_by) order = kUnlimited;
        if (supply.hourly && (barred[source] || month >= rules_.hourly_until || month < supply.ported_by))
          bent.rates[month][source] = kUnlimited;
      }
    }
    return bent;
  }

  /// An order is of no use if renting whole nodes would do its nodes' work for less, even were they never idle.
  void drop_needless(const OrderBook& book, Tariff& prices) const {
    const Timeline& timeline = planning_.timeline;
    Grid<double> worth(sources_, timeline.months);
    for (std::size_t month = 0; month < timeline.months; ++month) {
      for (std::size_t part = 0; part < timeline.parts.size(); ++part) {
        const std::span<const double> work = planning_.work[part];
        for (std::size_t source = 0; source < sources_ && timeline.parts[part].scales[month] > 0; ++source) {
          double rent = work[source] > 0 ? kUnlimited : 0;
          for (std::size_t other = 0; other < sources_; ++other) {
            const Supply& supply = planning_.supplies[other];
            if (supply.hourly && supply.most == kUnlimited && work[other] > 0 && rent > 0)
              rent = std::min(rent, prices.rates[month][other] * std::max({supply.fewest, planning_.grain[part][other],
                                                                           round_up(work[source] / work[other])}));
          }
          worth[source][month] = std::max(worth[source][month], rent);
        }
      }
    }
    for (const Booking& run : book.runs) {
      for (std::size_t month = 0; month < timeline.months && run.booked == Hours(0); ++month)
        worth[run.source][month] = kUnlimited;
    }
    for (std::size_t source = 0; source < sources_; ++source) {
      for (std::size_t month = 0; month < timeline.months; ++month) {
        const auto [from, to] = planning_.served_by(source, month);
        const std::span<const double> served = worth[source].subspan(from, to - from);
        if (prices.orders[source][month] > std::accumulate(served.begin(), served.end(), 0.0))
          prices.orders[source][month] = kUnlimited;
      }
    }
  }

  Trial settle(OrderBook book, SourceSet barred, bool thorough) {
    Tariff prices = tariff(barred);
    drop_needless(book, prices);
    for (std::size_t cell = 0; cell < book.nodes.cells().size(); ++cell) {
      if (prices.orders.cells()[cell] == kUnlimited) book.nodes.cells()[cell] = known_or(rules_.fixed.cells()[cell], 0);
    }
    descend(planning_, probe_, prices, thorough, memory_, book);
    return judge_(std::move(book));
  }

  /// Cheapest first: as they were found to be, or else as if their nodes were never idle.
  [[nodiscard]] std::vector<Booking> bookings_for(const OrderBook& book, std::size_t part, SourceSet barred) const {
    std::vector<Booking> ways = book.abilities->bookings;
    std::erase_if(ways, [&](const Booking& way) {
      const bool too_late = planning_.supplies[way.source].hourly && way.month >= rules_.hourly_until;
      return way.part != part || barred[way.source] || too_late;
    });
    const auto place = [&](const Booking& way) {
      const auto tried = booking_costs_.find({part, way.source});
      return std::pair(tried != booking_costs_.end() ? tried->second : kUnlimited,
                       full_use_[way.source] * way.nodes * way.elapsed.value());
    };
    std::stable_sort(ways.begin(), ways.end(), [&](const Booking& a, const Booking& b) { return place(a) < place(b); });
    return ways;
  }

  [[nodiscard]] bool is_settled(const Booking& run) const { return rules_.keeps_todays_runs && run.month == 0; }

  bool choose_bookings() {
    bool moved = false;
    for (std::size_t run = 0; run < best_.book.runs.size(); ++run) {
      const Booking was = best_.book.runs[run];
      if (is_settled(was)) continue;
      std::vector<Booking> ways = bookings_for(best_.book, was.part, rules_.barred);
      booking_costs_[{was.part, was.source}] = best_.present.value();
      // An hourly source or a block needs no order, so the cheapest of those is always among them.
      const auto unbound = std::find_if(ways.begin(), ways.end(), [&](const Booking& way) {
        return !planning_.supplies[way.source].source->is<Fixed>();
      });
      if (unbound != ways.end()) std::rotate(ways.begin(), unbound, unbound + 1);
      ways.resize(std::min(ways.size(), kMostBookingsTried));
      for (const Booking& way : ways) {
        if (way.source == was.source) continue;
        OrderBook book = best_.book;
        book.runs[run] = way;
        const SourceSet barred = SourceSet(barred_).reset(way.source);
        const Trial trial = settle(std::move(book), barred, false);
        booking_costs_[{way.part, way.source}] = trial.present.value();
        if (keep(trial)) barred_ = barred, moved = true;
      }
    }
    return moved;
  }

  /// False unless that is cheaper.
  bool do_without(SourceSet sources) {
    const SourceSet barred = barred_ | sources;
    OrderBook book = best_.book;
    for (Booking& run : book.runs) {
      if (!barred[run.source]) continue;
      const std::vector<Booking> ways = bookings_for(book, run.part, barred);
      if (ways.empty() || is_settled(run)) return false;
      run = ways.front();
    }
    if (barred == barred_ || !keep(settle(std::move(book), barred, false))) return false;
    barred_ = barred;
    return true;
  }

  /// Sources that share a port go together, and then each by itself.
  bool choose_sources() {
    const auto software = [&](std::size_t source) -> std::string_view {
      return planning_.supplies[source].source->chip().software;
    };
    bool dropped = false;
    SourceSet ports_tried;
    for (std::size_t source = 0; source < sources_ && sources_ > 1; ++source) {
      if (!best_.used[source] || ports_tried[source] || porting_cost(*planning_.supplies[source].source) == Money(0))
        continue;
      SourceSet ported;
      for (std::size_t other = 0; other < sources_; ++other) ported[other] = software(other) == software(source);
      ports_tried |= ported;
      dropped = (ported.count() > 1 && do_without(ported)) || dropped;
    }
    // Another source may take the place of one that goes, and is then tried in its turn.
    for (SourceSet tried; sources_ > 1 && (best_.used & ~tried).any();) {
      std::size_t source = 0;
      while (!best_.used[source] || tried[source]) ++source;
      tried.set(source);
      const double standing = 2 * probe_.holding(source, 0, 1) - probe_.holding(source, 0, 2);
      const Money entry = probe_.entry(source) + Money(standing * static_cast<double>(planning_.timeline.months));
      dropped = (entry > best_.present * kEntryWorthAvoiding && do_without(SourceSet().set(source))) || dropped;
    }
    return dropped;
  }

  /// A small fleet cannot pass from one size of node to another a node at a time, so it starts again without each.
  void try_other_chips() {
    const auto can_order = [&](std::size_t source) { return !planning_.supplies[source].hourly && !barred_[source]; };
    for (std::size_t source = 0; source < sources_; ++source) {
      if (!can_order(source) || !best_.used[source] || probe_.usual_nodes(source) > kFewNodes) continue;
      bool rivalled = false;
      for (std::size_t other = 0; other < sources_; ++other)
        rivalled = rivalled || (can_order(other) && planning_.work[0][other] != planning_.work[0][source]);
      if (rivalled) keep(settle(settle(best_.book, SourceSet(barred_).set(source), false).book, barred_, true));
    }
  }

  /// Finds the weight at which a sum is just met, given plans on either side of it. Gives the nearest two.
  template <class Passes>
  std::pair<Trial, Trial> close_in(double& weight, std::pair<double, Trial> short_of, std::pair<double, Trial> past,
                                   Passes passes) {
    for (int halving = 0; halving < kHalvings; ++halving) {
      weight = (short_of.first + past.first) / 2;
      Trial trial = settle(short_of.second.book, barred_, false);
      keep(trial);
      auto& side = passes(trial) ? past : short_of;
      side = {weight, std::move(trial)};
    }
    weight = past.first;
    keep(judge_.best_between(short_of.second, past.second));
    return {std::move(short_of.second), std::move(past.second)};
  }

  bool use_up(std::size_t index) {
    WeightedAllowance& weighted = allowances_[index];
    const auto used_up = [&](const Trial& trial) { return trial.spends(index); };
    if (weighted.weight == 0 && used_up(best_)) return false;
    if (weighted.ample.rates.cells().empty()) weighted.ample = probe_.tariff(weighted.allowance);
    const bool was_bent = std::exchange(weighted.weight, 0) > 0;
    const Trial plain = was_bent ? settle(best_.book, barred_, false) : best_;
    keep(plain);
    if (used_up(plain)) return true;
    weighted.weight = kMostRelief;
    // A source that was not worth its entry may be so now.
    for (std::size_t source = 0; source < sources_; ++source) {
      const auto* seller = planning_.supplies[source].source->as<Seller>();
      if (seller != nullptr && same_name(seller->provider.value, weighted.allowance->provider) && !was_bent)
        barred_[source] = rules_.barred[source];
    }
    const Trial eager = settle(plain.book, barred_, false);
    keep(eager);
    if (!used_up(eager)) return true;
    const auto [short_of, past] = close_in(weighted.weight, {0, plain}, {kMostRelief, eager}, used_up);
    const Trial best = best_;
    for (const Trial* orders : {&plain, &short_of, &past, &best})
      keep(judge_.until_spent(orders->book, index, eager.book.rates, plain.book.rates));
    return true;
  }

  bool keep_within_cap() {
    if (!best_.over_cap() && commitment_weight_ == 0) return false;
    commitments_ = {sources_, planning_.timeline.months};
    for (std::size_t source = 0; source < sources_; ++source) {
      const double nodes = probe_.usual_nodes(source);
      for (std::size_t month = 0; month < planning_.timeline.months; ++month) {
        if (plain_.orders[source][month] == kUnlimited) continue;
        const Order order = planning_.order(source, month, nodes);
        commitments_[source][month] = probe_.commitment(source, order, {order}).value() / nodes;
      }
    }
    const auto within = [](const Trial& trial) { return !trial.over_cap(); };
    barred_ = rules_.barred;
    commitment_weight_ = 0;
    std::pair<double, Trial> over{0, settle(best_.book, barred_, false)};
    keep(over.second);
    for (const double weight : kCommitmentWeights) {
      if (within(over.second)) break;
      commitment_weight_ = weight;
      Trial trial = settle(over.second.book, barred_, false);
      keep(trial);
      if (within(trial)) return close_in(commitment_weight_, std::move(over), {weight, std::move(trial)}, within), true;
      over = {weight, std::move(trial)};
    }
    return true;
  }

  /// False if there was none to meet.
  bool meet_allowances_and_cap() {
    bool bent = false;
    for (std::size_t index = 0; index < allowances_.size(); ++index) bent = use_up(index) || bent;
    return keep_within_cap() || bent;
  }

  const Planning& planning_;
  const PlanRules& rules_;
  std::size_t sources_;
  PriceProbe probe_;
  Judge judge_;
  MonthMemory memory_;
  Tariff plain_;
  std::vector<double> full_use_;
  std::vector<WeightedAllowance> allowances_;
  /// By source, then by month: what a node commits; and what each such dollar adds to the tariff.
  Grid<double> commitments_;
  double commitment_weight_ = 0;
  /// By part and source: the plan's cost when the run was tried there.
  std::map<std::pair<std::size_t, std::size_t>, double> booking_costs_;
  SourceSet barred_;
  Trial best_;
};

}  // namespace

Trial search_plan(const Planning& planning, const Market& market, const PlanRules& rules, OrderBook start,
                  bool thorough) {
  return PlanSearch(planning, market, rules).run(std::move(start), thorough);
}

}  // namespace flopcost

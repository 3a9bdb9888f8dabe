#include "plan/descent.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "plan/dispatch.hpp"
#include "plan/layer.hpp"

namespace flopcost {
namespace {

/// A layer must save this share of the cost to be taken, and this much to be worth another search at the same stride.
constexpr double kLeastSaving = 1e-9;
constexpr double kSavingWorthMore = 2e-5;
constexpr int kMostLayersAtAStride = 24;
constexpr int kMostPassesOfStrides = 4;
/// Trades of up to so many of the largest nodes are tried with every rounding.
constexpr double kFineNodes = 4;
constexpr std::size_t kMonthsRemembered = 16384;

std::uint64_t hashed(std::uint64_t hash, double value) {
  hash = (hash ^ std::bit_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15ULL;
  hash = (hash ^ hash >> 32U) * 0xD6E8FEB86659FD93ULL;
  return hash ^ hash >> 32U;
}

class Descent {
 public:
  Descent(const Planning& planning, PriceProbe& probe, const Tariff& tariff, MonthMemory& memory, OrderBook& book)
      : planning_(planning),
        probe_(probe),
        prices_(tariff.orders),
        book_(book),
        sources_(planning.supplies.size()),
        dispatch_(planning, book),
        held_(planning.held(book.nodes)),
        memory_(memory) {
    memory.resize(kMonthsRemembered);
    for (std::size_t month = 0; month < planning.timeline.months; ++month) {
      std::uint64_t key = hashed(1, static_cast<double>(month));
      for (const double rate : book.rates[month]) key = hashed(key, rate);
      for (const Booking& run : book.runs) {
        if (run.month <= month && static_cast<double>(month - run.month) < to_months(run.elapsed).value())
          key = hashed(key, static_cast<double>(run.part * kMostSources + run.source));
      }
      month_keys_.push_back(key);
    }
    for (const auto cells : {tariff.orders.cells(), tariff.rates.cells()}) {
      for (const double each : cells) penalty_ = std::max(penalty_, each == kUnlimited ? 0 : 100 * std::abs(each));
    }
    for (std::size_t source = 0; source < sources_; ++source)
      penalty_ += 100 * probe.holding(source, 0, 1) * static_cast<double>(planning.timeline.months);
    cost_ = total();
  }

  /// Gives the share of the cost that it saved.
  double at_stride(const Stride& stride) {
    const double before = cost_;
    const MonthChange month_change = [&](std::size_t month, std::size_t added, std::size_t removed) {
      BySource held;
      std::copy(held_[month].begin(), held_[month].end(), held.begin());
      if (added != kNoSource) held[added] += stride.more[added];
      if (removed != kNoSource) held[removed] -= stride.fewer[removed];
      return month_cost(month, std::span(held).first(sources_)) - month_costs_[month];
    };
    for (int layers = 0; layers < kMostLayersAtAStride; ++layers) {
      const double was = cost_;
      const std::vector<Change> layer = best_layer(planning_, book_.nodes, prices_, stride, month_change);
      for (int taken = 0; taken < kMostLayersAtAStride && !layer.empty() && take(layer);) ++taken;
      if (was - cost_ <= kSavingWorthMore * std::abs(was)) break;
    }
    return (before - cost_) / std::abs(before);
  }

 private:
  double month_cost(std::size_t month, std::span<const double> held) {
    std::uint64_t key = month_keys_[month];
    for (const double nodes : held) key = hashed(key, nodes);
    RememberedMonth& found = memory_[key % kMonthsRemembered];
    if (found.key != key) {
      const MonthLoad load = dispatch_.load(month, held);
      found = {key, 0, nodes_past_limits(planning_, held) + (month < planning_.bridged_until ? 0 : load.most_beyond)};
      for (std::size_t source = 0; source < sources_; ++source) {
        if (load.busy[source] > 0) found.cost += load.busy[source] * book_.rates[month][source];
        found.cost += probe_.holding(source, month, std::max(held[source], load.most[source]));
      }
    }
    return found.cost + found.nodes_amiss * penalty_;
  }

  double total() {
    double sum = 0;
    month_costs_.clear();
    for (std::size_t month = 0; month < planning_.timeline.months; ++month)
      sum += month_costs_.emplace_back(month_cost(month, held_[month]));
    for (std::size_t cell = 0; cell < prices_.cells().size(); ++cell)
      sum += prices_.cells()[cell] == kUnlimited ? 0 : prices_.cells()[cell] * book_.nodes.cells()[cell];
    return sum;
  }

  /// False if an order would have fewer than no nodes.
  bool apply(const std::vector<Change>& layer, double sign) {
    for (const Change& change : layer) {
      book_.nodes[change.source][change.month] += sign * change.nodes;
      const auto [from, to] = planning_.served_by(change.source, change.month);
      for (std::size_t month = from; month < to; ++month) held_[month][change.source] += sign * change.nodes;
    }
    return std::all_of(layer.begin(), layer.end(),
                       [&](const Change& change) { return book_.nodes[change.source][change.month] >= 0; });
  }

  bool take(const std::vector<Change>& layer) {
    const double cost = apply(layer, 1) ? total() : kUnlimited;
    if (cost < cost_ - kLeastSaving * std::abs(cost_)) return cost_ = cost, true;
    apply(layer, -1);
    total();
    return false;
  }

  const Planning& planning_;
  PriceProbe& probe_;
  const Grid<double>& prices_;
  OrderBook& book_;
  std::size_t sources_;
  Dispatch dispatch_;
  Grid<double> held_;
  MonthMemory& memory_;
  std::vector<std::uint64_t> month_keys_;
  std::vector<double> month_costs_;
  /// For each node that is missing or not allowed: more than any order that would mend it.
  double penalty_ = 1;
  double cost_ = 0;
};

/// For each part that ranks them differently, the size of each source's node as a share of the largest on offer.
std::vector<std::vector<double>> node_sizes(const Planning& planning, const std::vector<bool>& on_offer) {
  std::vector<std::vector<double>> all;
  for (std::size_t part = 0; part < planning.timeline.parts.size(); ++part) {
    const std::span<const double> work = planning.work[part];
    double largest = 0;
    for (std::size_t source = 0; source < work.size(); ++source)
      largest = std::max(largest, on_offer[source] ? work[source] : 0);
    if (largest == 0 || planning.timeline.parts[part].levels.empty()) continue;
    std::vector<double> sizes;
    for (std::size_t source = 0; source < work.size(); ++source)
      sizes.push_back(on_offer[source] && work[source] > 0 ? work[source] / largest : 1);
    if (std::find(all.begin(), all.end(), sizes) == all.end()) all.push_back(std::move(sizes));
  }
  if (all.empty()) all.emplace_back(on_offer.size(), 1);
  return all;
}

/// Longest first.
std::vector<Stride> strides_for(const Planning& planning, const Tariff& tariff, const OrderBook& book, bool thorough) {
  std::vector<bool> on_offer;
  for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
    const std::span<const double> prices = tariff.orders[source];
    on_offer.push_back(*std::min_element(prices.begin(), prices.end()) != kUnlimited);
  }
  const std::vector<std::vector<double>> sizes = node_sizes(planning, on_offer);
  double longest = 0;
  double shortest = 1;
  std::vector<double> groups;
  for (std::size_t source = 0; source < on_offer.size(); ++source) {
    double group = planning.supplies[source].fewest;
    for (std::size_t part = 0; part < planning.timeline.parts.size(); ++part)
      group = std::max(group, planning.grain[part][source]);
    groups.push_back(std::ceil(group));
    if (!on_offer[source]) continue;
    double wanted = planning.most_wanted(source);
    for (const Booking& run : book.runs) wanted += run.source == source && run.booked == Hours(0) ? run.nodes : 0;
    const std::span<const double> ordered = book.nodes[source];
    wanted = std::max(wanted, *std::max_element(ordered.begin(), ordered.end()));
    longest = std::max(longest, wanted * sizes.front()[source]);
    for (const std::vector<double>& size : sizes) shortest = std::min(shortest, size[source]);
  }
  std::vector<Stride> strides;
  if (longest == 0) return strides;
  const auto keep = [&](Stride stride) {
    if (std::find(strides.begin(), strides.end(), stride) == strides.end()) strides.push_back(std::move(stride));
  };
  // A `lean` of a half rounds what is added up and what is removed down.
  const auto add = [&](double length, const std::vector<double>& size, double lean) {
    Stride stride;
    for (const double each : size) {
      stride.more.push_back(std::max(1.0, std::round(length / each + lean)));
      stride.fewer.push_back(std::max(1.0, std::round(length / each - lean)));
    }
    keep(std::move(stride));
  };
  std::size_t turn = 0;
  for (double length = std::exp2(std::floor(std::log2(std::max(1.0, longest / 2)))); length * 2 > shortest;
       length /= 2) {
    add(length, sizes[turn++ % sizes.size()], 0);
    if (!thorough || length > kFineNodes) continue;
    for (const std::vector<double>& size : sizes) {
      if (length == kFineNodes) add(length - 1, size, 0);
      for (const double lean : {0.0, 0.49, -0.49}) add(length, size, lean);
    }
  }
  const std::vector<double> ones(groups.size(), 1);
  keep({groups, groups});
  keep({groups, ones});
  keep({ones, ones});
  return strides;
}

}  // namespace

double nodes_past_limits(const Planning& planning, std::span<const double> held) {
  double past = 0;
  double site_kw = 0;
  double site_limit = kUnlimited;
  double least_kw = kUnlimited;
  for (std::size_t source = 0; source < held.size(); ++source) {
    if (held[source] == 0) continue;
    const Supply& supply = planning.supplies[source];
    past += std::max(0.0, held[source] - supply.most) + (held[source] < supply.fewest ? 1 : 0);
    // Hardware that states a site's limit shares that site.
    const auto* owned = supply.source->as<Owned>();
    if (owned == nullptr || !known(owned->site_kw_limit)) continue;
    site_kw += held[source] * owned->rated_kw.value;
    site_limit = std::min(site_limit, owned->site_kw_limit.value);
    least_kw = std::min(least_kw, owned->rated_kw.value);
  }
  return past + (site_kw > site_limit * (1 + 1e-12) ? 1 + (site_kw - site_limit) / least_kw : 0);
}

void descend(const Planning& planning, PriceProbe& probe, const Tariff& tariff, bool thorough, MonthMemory& memory,
             OrderBook& book) {
  book.rates = tariff.rates;
  book.changeover = {};
  const std::vector<Stride> strides = strides_for(planning, tariff, book, thorough);
  if (strides.empty()) return;
  Descent descent(planning, probe, tariff, memory, book);
  // A stride that found nothing is tried again only after another has.
  std::size_t since_saving = 0;
  const std::size_t most = strides.size() * (thorough ? kMostPassesOfStrides : 1);
  for (std::size_t turn = 0; turn < most && since_saving < strides.size(); ++turn)
    since_saving = descent.at_stride(strides[turn % strides.size()]) > kSavingWorthMore ? 1 : since_saving + 1;
}

}  // namespace flopcost

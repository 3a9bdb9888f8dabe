#include "plan/dispatch.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace flopcost {
namespace {

/// Less of a node than this is rounding error.
constexpr double kSliver = 1e-9;
/// The rent for work that no hourly source can take.
constexpr double kNoRent = 1e30;
constexpr int kMostTrades = 8;

double whole_nodes(double nodes) { return std::ceil(nodes - kSliver); }
double up_to_grain(double nodes, double grain) {
  return grain > 0 ? grain * std::ceil(nodes / grain - kSliver) : nodes;
}
double down_to_grain(double nodes, double grain) {
  return grain > 0 ? grain * std::floor(nodes / grain + kSliver) : nodes;
}

}  // namespace

Dispatch::Dispatch(const Planning& planning, const OrderBook& book)
    : planning_(planning),
      book_(book),
      sources_(planning.supplies.size()),
      shares_(planning.timeline.parts.size(), sources_),
      unmet_(planning.timeline.parts.size()) {
  choices_.reserve(planning.timeline.months);
  for (std::size_t month = 0; month < planning.timeline.months; ++month) choices_.push_back(choices_in(month));
}

Dispatch::Choices Dispatch::choices_in(std::size_t month) const {
  const std::span<const double> rates = book_.rates[month];
  Choices choices{.rent = std::vector(unmet_.size(), kNoRent)};
  BySource busy_cost{};
  for (std::size_t part = 0; part < unmet_.size(); ++part) {
    if (planning_.timeline.parts[part].scales[month] == 0) continue;
    (planning_.timeline.parts[part].can_wait ? choices.waiting : choices.steady).push_back(part);
    for (std::size_t source = 0; source < sources_; ++source) {
      const Pair pair{part, source, planning_.work[part][source], planning_.grain[part][source]};
      if (pair.work == 0 || rates[source] == kUnlimited) continue;
      const bool hourly = planning_.supplies[source].hourly;
      (hourly ? choices.hourly : choices.held).push_back(pair);
      if (hourly) choices.rent[part] = std::min(choices.rent[part], rates[source] / pair.work);
      busy_cost[source] = rates[source] / planning_.supplies[source].source->node.accelerators_per_node;
    }
  }
  const auto hourly_place = [&](const Pair& pair) {
    return std::tuple(pair.part, rates[pair.source] / pair.work, pair.source);
  };
  // Work that can wait has a use for every idle node, so the rest takes those first that it would miss the least.
  BySource missed{};
  for (const Pair& pair : choices.held) {
    if (planning_.timeline.parts[pair.part].can_wait)
      missed[pair.source] = std::max(missed[pair.source], pair.work * choices.rent[pair.part]);
  }
  const auto held_place = [&](const Pair& pair) {
    const double saved = pair.work * choices.rent[pair.part];
    const auto forgone = static_cast<float>(missed[pair.source] / saved);
    return std::tuple(forgone, busy_cost[pair.source], pair.source, -saved, pair.part);
  };
  std::sort(choices.hourly.begin(), choices.hourly.end(),
            [&](const Pair& a, const Pair& b) { return hourly_place(a) < hourly_place(b); });
  std::sort(choices.held.begin(), choices.held.end(),
            [&](const Pair& a, const Pair& b) { return held_place(a) < held_place(b); });
  return choices;
}

/// A part that cannot run on a source has no pair there, so each pair is set against every other.
bool Dispatch::rank_sources_differently() const {
  for (auto one = in_service_.begin(); one != in_service_.end(); ++one) {
    for (auto other = in_service_.begin(); other != one; ++other) {
      const double crossed = planning_.work[one->part][other->source] * planning_.work[other->part][one->source];
      if (std::abs(one->work * other->work - crossed) > kSliver * crossed) return true;
    }
  }
  return false;
}

void Dispatch::give(const Pair& pair, double nodes) {
  used_[pair.source] += nodes;
  shares_[pair.part][pair.source] += nodes;
  double& unmet = unmet_[pair.part];
  unmet -= nodes * pair.work;
  if (std::abs(unmet) < kSliver * pair.work) unmet = 0;
}

void Dispatch::fill_held(bool in_replicas) {
  for (const Pair& pair : in_service_) {
    const double free = room_[pair.source] - used_[pair.source];
    if (free < kSliver || unmet_[pair.part] <= 0) continue;
    const double grain = in_replicas ? pair.grain : 0;
    give(pair, std::min(down_to_grain(free, grain), up_to_grain(unmet_[pair.part] / pair.work, grain)));
  }
}

/// A part that would rent takes nodes from another, which moves to free nodes or to those of a third, which rents.
bool Dispatch::trade_places(const Choices& choices, std::span<const double> rates) {
  struct Trade {
    const Pair *taker, *leaver, *mover, *loser;
  } best{};
  double most_saved = kSliver;
  for (const Pair& taker : in_service_) {
    if (unmet_[taker.part] <= 0) continue;
    const double gain = taker.work * choices.rent[taker.part];
    for (const Pair& leaver : in_service_) {
      if (leaver.source != taker.source || &leaver == &taker || shares_[leaver.part][leaver.source] < kSliver) continue;
      for (const Pair& mover : in_service_) {
        if (mover.part != leaver.part || &mover == &leaver) continue;
        const auto weigh = [&](double loss, const Pair* loser) {
          const double saved = 1 - loss * (leaver.work / mover.work) / gain;
          if (saved > most_saved) most_saved = saved, best = {&taker, &leaver, &mover, loser};
        };
        if (room_[mover.source] - used_[mover.source] >= kSliver) {
          weigh(rates[mover.source], nullptr);
          continue;
        }
        for (const Pair& loser : in_service_) {
          if (loser.source == mover.source && &loser != &mover && shares_[loser.part][loser.source] >= kSliver)
            weigh(loser.work * choices.rent[loser.part], &loser);
        }
      }
    }
  }
  if (best.taker == nullptr) return false;
  const auto [taker, leaver, mover, loser] = best;
  const double ratio = leaver->work / mover->work;
  const double to_move_to =
      loser != nullptr ? shares_[loser->part][loser->source] : room_[mover->source] - used_[mover->source];
  const double met = taker->work - (loser != nullptr && loser->part == taker->part ? ratio * loser->work : 0);
  const double nodes = std::min({shares_[leaver->part][leaver->source], to_move_to / ratio, unmet_[taker->part] / met});
  give(*leaver, -nodes);
  give(*mover, nodes * ratio);
  if (loser != nullptr) give(*loser, -nodes * ratio);
  give(*taker, nodes);
  return true;
}

/// Each part fills whole nodes of its cheapest source, and its last piece goes wherever that adds the least.
void Dispatch::rent_rest(const Choices& choices, std::span<const double> rates) {
  const auto wanted = [&](const Pair& pair) { return up_to_grain(unmet_[pair.part] / pair.work, pair.grain); };
  const auto added = [&](const Pair& pair) {
    const double used = used_[pair.source];
    const double nodes = whole_nodes(used + wanted(pair));
    if (nodes > room_[pair.source]) return kUnlimited;
    const double fewest = planning_.supplies[pair.source].fewest;
    return (std::max(nodes, fewest) - (used > 0 ? std::max(whole_nodes(used), fewest) : 0)) * rates[pair.source];
  };
  for (auto pair = choices.hourly.begin(); pair != choices.hourly.end(); ++pair) {
    if (unmet_[pair->part] <= 0) continue;
    const auto last =
        std::find_if(pair, choices.hourly.end(), [&](const Pair& other) { return other.part != pair->part; });
    const double used = used_[pair->source];
    const double full = std::min(room_[pair->source], std::floor(used + wanted(*pair) + kSliver));
    if (full > used && full >= planning_.supplies[pair->source].fewest)
      give(*pair, down_to_grain(full - used, pair->grain));
    if (unmet_[pair->part] <= 0 || added(*pair) == kUnlimited) continue;
    const Pair& cheapest =
        *std::min_element(pair, last, [&](const Pair& a, const Pair& b) { return added(a) < added(b); });
    give(cheapest, wanted(cheapest));
  }
}

/// It is counted in the nodes of the first source that could do it, of those that are held if any could.
void Dispatch::leave_unmet(std::size_t part, double share, MonthLoad& load) const {
  const auto rank = [&](std::size_t source) {
    return std::pair(planning_.work[part][source] == 0, room_[source] == 0 || planning_.supplies[source].hourly);
  };
  std::size_t first = 0;
  for (std::size_t source = 1; source < sources_; ++source) first = rank(source) < rank(first) ? source : first;
  const double nodes =
      whole_nodes(up_to_grain(unmet_[part] / planning_.work[part][first], planning_.grain[part][first]));
  load.beyond[first] += share * nodes;
  load.most_beyond += nodes;
}

void Dispatch::add_stretch(std::size_t month, double share, const BySource& running, MonthLoad& load,
                           Grid<double>* taken) {
  const Timeline& timeline = planning_.timeline;
  const Choices& choices = choices_[month];
  const std::span<const double> rates = book_.rates[month];
  std::fill(unmet_.begin(), unmet_.end(), 0);
  in_service_.clear();
  std::copy_if(choices.held.begin(), choices.held.end(), std::back_inserter(in_service_), [&](const Pair& pair) {
    return room_[pair.source] > running[pair.source] && !timeline.parts[pair.part].can_wait;
  });
  const bool mixed = rank_sources_differently();
  for (std::size_t slice = 0; slice < timeline.shares.size(); ++slice) {
    const double weight = share * timeline.shares[slice];
    used_ = running;
    if (mixed || taken != nullptr) std::fill(shares_.cells().begin(), shares_.cells().end(), 0);
    for (const std::size_t part : choices.steady)
      unmet_[part] = timeline.parts[part].levels[slice] * timeline.parts[part].scales[month];
    if (mixed) {
      fill_held(false);
      for (int trades = 0; trades < kMostTrades && trade_places(choices, rates);) ++trades;
      for (const Pair& pair : in_service_) {
        const double nodes = shares_[pair.part][pair.source];
        if (pair.grain > 0 && nodes > 0) give(pair, down_to_grain(nodes, pair.grain) - nodes);
      }
    }
    fill_held(true);
    rent_rest(choices, rates);
    for (const std::size_t part : choices.steady) {
      if (unmet_[part] > 0) leave_unmet(part, weight, load);
    }
    for (std::size_t source = 0; source < sources_; ++source) {
      if (used_[source] < kSliver) continue;
      const Supply& supply = planning_.supplies[source];
      const double nodes = std::max(whole_nodes(used_[source]), supply.hourly ? supply.fewest : 0);
      load.busy[source] += weight * nodes;
      load.most[source] = std::max(load.most[source], nodes);
      spare_[source] += weight * std::max(0.0, nodes - used_[source]);
    }
    for (std::size_t cell = 0; taken != nullptr && cell < shares_.cells().size(); ++cell)
      taken->cells()[cell] += weight * shares_.cells()[cell];
  }
}

/// It takes what busy nodes have to spare, then idle nodes, and last rented hours.
void Dispatch::fit_waiting(std::size_t month, MonthLoad& load, Grid<double>* taken) {
  const Choices& choices = choices_[month];
  std::fill(unmet_.begin(), unmet_.end(), 0);
  for (const std::size_t part : choices.waiting) unmet_[part] = planning_.timeline.mean(part, month);
  const auto take = [&](const Pair& pair, double free) {
    const double nodes = std::clamp(unmet_[pair.part] / pair.work, 0.0, std::max(0.0, free));
    give(pair, nodes);
    if (taken != nullptr) (*taken)[pair.part][pair.source] += nodes;
    return nodes;
  };
  for (const auto* pairs : {&choices.held, &choices.hourly}) {
    for (const Pair& pair : *pairs) spare_[pair.source] -= pair.grain <= 1 ? take(pair, spare_[pair.source]) : 0;
  }
  for (const auto* pairs : {&choices.held, &choices.hourly}) {
    for (const Pair& pair : *pairs) {
      if (unmet_[pair.part] <= 0 || room_[pair.source] < pair.grain) continue;
      double& busy = load.busy[pair.source];
      busy += take(pair, room_[pair.source] - busy);
      load.most[pair.source] = std::max(load.most[pair.source], whole_nodes(busy));
    }
  }
  for (const std::size_t part : choices.waiting) {
    if (unmet_[part] > 0) leave_unmet(part, 1, load);
  }
}

MonthLoad Dispatch::load(std::size_t month, std::span<const double> held, Grid<double>* taken) {
  MonthLoad load;
  spare_ = {};
  const When when = planning_.timeline.month(month);
  // A run that ends within the month divides it.
  for (Months from = when.from; when.to - from > kInstant;) {
    Months to = when.to;
    BySource running{};
    for (std::size_t source = 0; source < sources_; ++source) {
      const Supply& supply = planning_.supplies[source];
      room_[source] = supply.hourly ? supply.most : held[source];
    }
    const auto end_of = [&](const Booking& run) {
      return Months(static_cast<double>(run.month)) + to_months(run.elapsed);
    };
    const auto is_running = [&](const Booking& run) { return run.month <= month && end_of(run) - from > kInstant; };
    for (const Booking& run : book_.runs) to = is_running(run) ? std::min(to, end_of(run)) : to;
    const double share = (to - from) / when.length();
    for (const Booking& run : book_.runs) {
      if (!is_running(run)) continue;
      if (run.booked > Hours(0)) room_[run.source] += run.nodes;
      const double nodes = std::min(run.nodes, room_[run.source] - running[run.source]);
      running[run.source] += nodes;
      load.beyond[run.source] += share * (run.nodes - nodes);
      load.most_beyond += run.nodes - nodes;
      if (taken != nullptr) (*taken)[run.part][run.source] += share * nodes;
    }
    add_stretch(month, share, running, load, taken);
    from = to;
  }
  if (!choices_[month].waiting.empty()) fit_waiting(month, load, taken);
  return load;
}

}  // namespace flopcost

#include "plan/layer.hpp"

#include <algorithm>

namespace flopcost {
namespace {

/// The cheapest way so far to some pair of orders, with the last change on it.
struct Route {
  double cost = kUnlimited;
  int last = -1;
};

/// The changed orders that may be in service, told apart by their source and their end. The first stands for none.
struct Track {
  struct Slot {
    std::size_t index;
    std::size_t source;
    std::size_t end;
  };
  std::vector<Slot> open{{0, kNoSource, 0}};
};

class LayerSearch {
 public:
  explicit LayerSearch(const Planning& planning) : planning_(planning) {
    const std::size_t months = planning.timeline.months;
    std::size_t slots = 1;
    for (const Supply& supply : planning.supplies) {
      const std::size_t ends = supply.span >= months ? 1 : std::min(supply.span, months - supply.span + 1);
      slots_.emplace_back(slots, ends);
      slots += ends;
    }
    routes_ = {slots, slots};
    routes_[0][0].cost = 0;
  }

  /// Orders that end in this month leave their track free.
  void close(std::size_t month) {
    for (const bool removal : {false, true}) {
      std::vector<Track::Slot>& open = tracks_[removal].open;
      for (std::size_t i = open.size(); i-- > 1;) {
        if (open[i].end != month) continue;
        for (const Track::Slot& other : tracks_[!removal].open) {
          Route& ended = route(removal, open[i].index, other.index);
          Route& free = route(removal, 0, other.index);
          if (ended.cost < free.cost) free = ended;
          ended = {};
        }
        open[i] = open.back();
        open.pop_back();
      }
    }
  }

  void offer(const Change& change, double cost) {
    const bool removal = change.nodes < 0;
    const std::size_t end = planning_.served_by(change.source, change.month).second;
    const std::size_t index = slots_[change.source].first + end % slots_[change.source].second;
    std::vector<Track::Slot>& open = tracks_[removal].open;
    if (std::none_of(open.begin(), open.end(), [&](const Track::Slot& slot) { return slot.index == index; }))
      open.push_back({index, change.source, end});
    changes_.push_back(change);
    for (const Track::Slot& other : tracks_[!removal].open) {
      const Route& free = route(removal, 0, other.index);
      Route& taken = route(removal, index, other.index);
      if (!(free.cost + cost < taken.cost)) continue;
      links_.emplace_back(free.last, changes_.size() - 1);
      taken = {free.cost + cost, static_cast<int>(links_.size()) - 1};
    }
  }

  void pass(std::size_t month, const MonthChange& month_change) {
    constexpr std::size_t kKinds = kNoSource + 1;
    std::array<std::array<double, kKinds>, kKinds> costs;
    std::array<std::uint32_t, kKinds> asked{};
    for (const Track::Slot& added : tracks_[0].open) {
      for (const Track::Slot& removed : tracks_[1].open) {
        double& cost = costs[added.source][removed.source];
        if ((asked[added.source] >> removed.source & 1U) == 0) cost = month_change(month, added.source, removed.source);
        asked[added.source] |= 1U << removed.source;
        routes_[added.index][removed.index].cost += cost;
      }
    }
  }

  [[nodiscard]] std::vector<Change> best() const {
    std::vector<Change> found;
    for (int link = routes_[0][0].last; link >= 0; link = links_[static_cast<std::size_t>(link)].first)
      found.push_back(changes_[links_[static_cast<std::size_t>(link)].second]);
    return found;
  }

 private:
  Route& route(bool removal, std::size_t own, std::size_t other) {
    return removal ? routes_[other][own] : routes_[own][other];
  }

  const Planning& planning_;
  /// By source: its first slot, and how many it has.
  std::vector<std::pair<std::size_t, std::size_t>> slots_;
  /// Growing orders, and shrinking ones.
  std::array<Track, 2> tracks_;
  Grid<Route> routes_;
  std::vector<Change> changes_;
  /// The link before, and the change.
  std::vector<std::pair<int, std::size_t>> links_;
};

}  // namespace

std::vector<Change> best_layer(const Planning& planning, const Grid<double>& ordered, const Grid<double>& prices,
                               const Stride& stride, const MonthChange& month_change) {
  LayerSearch search(planning);
  for (std::size_t month = 0; month < planning.timeline.months; ++month) {
    for (std::size_t source = 0; source < planning.supplies.size(); ++source) {
      if (month < planning.supplies[source].lead) continue;
      const std::size_t placed = month - planning.supplies[source].lead;
      const double each = prices[source][placed];
      if (each == kUnlimited) continue;
      const double more = stride.more[source];
      const double fewer = stride.fewer[source];
      search.offer({source, placed, more}, more * each);
      if (ordered[source][placed] >= fewer) search.offer({source, placed, -fewer}, -fewer * each);
    }
    search.pass(month, month_change);
    search.close(month + 1);
  }
  return search.best();
}

}  // namespace flopcost

#include "plan/timeline.hpp"

#include <algorithm>
#include <numeric>

#include "plan/demand.hpp"

namespace flopcost {
namespace {

constexpr double kThinnestSlice = 1e-12;

/// The demand that is met or passed for this share of the time.
double level_at(const Demand& demand, double share) {
  for (const Level& level : demand.levels) {
    if ((share -= level.share) < 0) return level.demand;
  }
  return 0;
}

std::vector<double> slice_shares(const std::vector<Demand>& demands) {
  std::vector<double> cuts{1};
  for (const Demand& demand : demands) {
    double cut = 0;
    for (const Level& level : demand.levels) cuts.push_back(std::min(1.0, cut += level.share));
  }
  std::sort(cuts.begin(), cuts.end());
  cuts.erase(std::unique(cuts.begin(), cuts.end(), [](double a, double b) { return b - a < kThinnestSlice; }),
             cuts.end());
  std::adjacent_difference(cuts.begin(), cuts.end(), cuts.begin());
  return cuts;
}

}  // namespace

std::span<const Workload> parts_of(const Workload& workload) {
  return workload.is<Portfolio>() ? std::span(workload.parts) : std::span(&workload, 1);
}

When months_of(const Workload& part, const Workload& whole) {
  const Months horizon = whole.as<Ongoing>()->months;
  return When{part.start_month.or_else(Months(0)), part.end_month.or_else(horizon)}.within(When::until(horizon));
}

double Timeline::mean(std::size_t part, std::size_t month) const {
  const Part& work = parts[part];
  return std::inner_product(work.levels.begin(), work.levels.end(), shares.begin(), 0.0) * work.scales[month];
}

Timeline timeline_of(const Workload& workload, double scale) {
  const Demand whole = demand_of(workload);
  Timeline timeline{
      .planned = whole.planned, .end = whole.end, .months = static_cast<std::size_t>(round_up(whole.planned.value()))};
  std::vector<Demand> demands;
  for (const Workload& part : parts_of(workload))
    demands.push_back(part.is<Ongoing>() ? demand_of(part, scale) : Demand{});
  timeline.shares = slice_shares(demands);

  for (const Workload& work : parts_of(workload)) {
    const Demand& demand = demands[timeline.parts.size()];
    Timeline::Part& part = timeline.parts.emplace_back();
    part.can_wait = work.can_wait.on();
    part.scales.resize(timeline.months);
    if (!work.is<Ongoing>()) continue;
    double from = 0;
    for (const double share : timeline.shares) {
      part.levels.push_back(level_at(demand, from + share / 2));
      from += share;
    }
    const When active = months_of(work, workload);
    for (auto month = static_cast<std::size_t>(active.from.value()); month < timeline.months; ++month) {
      const Months start = timeline.month(month).from;
      if (start >= active.to) break;
      part.scales[month] = demand.scale_at(start - active.from) * (&work == &workload ? 1 : whole.scale_at(start));
    }
  }
  return timeline;
}

Timeline coarsened(Timeline timeline, std::size_t most_slices) {
  if (timeline.shares.size() <= most_slices) return timeline;
  std::vector<double> shares;
  std::vector<std::size_t> merged_into;
  double from = 0;
  for (const double share : timeline.shares) {
    const bool full =
        shares.size() < 2 || from * static_cast<double>(most_slices - 1) >= static_cast<double>(shares.size() - 1);
    if (full) shares.push_back(0);
    shares.back() += share;
    merged_into.push_back(shares.size() - 1);
    from += share;
  }
  for (Timeline::Part& part : timeline.parts) {
    std::vector<double> levels(part.levels.empty() ? 0 : shares.size());
    for (std::size_t i = 0; i < part.levels.size(); ++i)
      levels[merged_into[i]] += part.levels[i] * (timeline.shares[i] / shares[merged_into[i]]);
    part.levels = std::move(levels);
  }
  timeline.shares = std::move(shares);
  return timeline;
}

}  // namespace flopcost

#include "workload/demand.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace flopcost {
namespace {

constexpr double kOfficeShare = 50.0 / 168;

std::vector<Level> capacity_levels(const Workload& workload) {
  if (!workload.demand.empty()) return workload.demand;
  const double peak = workload.accelerators;
  switch (workload.demand_shape.get()) {
    case DemandShape::always_on:
      return {{peak, 1}};
    case DemandShape::office_hours:
      return {{peak, kOfficeShare}, {peak / 10, 1 - kOfficeShare}};
    case DemandShape::campaigns:
      return {{peak, 0.25}, {peak / 2, 0.25}, {peak / 8, 0.5}};
    case DemandShape::steady:
      break;
  }
  return {{peak, workload.utilization}};
}

/// Every shape has the stated average and peak.
std::vector<Level> traffic_levels(const Workload& workload) {
  const double average = workload.requests_per_second;
  const double ratio = known_or(workload.peak_to_average, 1);
  if (ratio == 1) return {{average, 1}};
  if (workload.traffic_shape.is(TrafficShape::office_hours)) {
    const double busy = std::min(kOfficeShare, 1 / ratio);
    return {{average * ratio, busy}, {average * (1 - ratio * busy) / (1 - busy), 1 - busy}};
  }
  // A wave whose peak is over twice its average would dip below zero, so it fills only part of the day.
  constexpr int kSteps = 12;
  const double active = std::min(1.0, 2 / ratio);
  const double middle = 1 / active;
  std::vector<Level> levels;
  levels.reserve(kSteps);
  for (int step = 0; step < kSteps; ++step) {
    const double wave = std::cos(std::numbers::pi * step / (kSteps - 1));
    levels.push_back({average * (middle + (ratio - middle) * wave), active / kSteps});
  }
  return levels;
}

/// Raises up to `count` levels to the one above: those that add the least demand.
std::vector<Level> merge_upward(const std::vector<Level>& levels, std::size_t count) {
  const auto added = [&](std::size_t i) { return (levels[i - 1].demand - levels[i].demand) * levels[i].share; };
  std::vector<double> costs(levels.size() - 1);
  for (std::size_t i = 1; i < levels.size(); ++i) costs[i - 1] = added(i);
  const auto dearest = costs.begin() + static_cast<std::ptrdiff_t>(count - 1);
  std::nth_element(costs.begin(), dearest, costs.end());
  std::vector<Level> merged{levels[0]};
  for (std::size_t i = 1; i < levels.size(); ++i) {
    if (count > 0 && added(i) <= *dearest && merged.back().demand == levels[i - 1].demand) {
      merged.back().share += levels[i].share;
      --count;
    } else {
      merged.push_back(levels[i]);
    }
  }
  return merged;
}

}  // namespace

double Demand::scale_in(std::size_t year) const { return growth == 0 ? 1 : std::pow(1 + growth, year); }

double Demand::peak() const { return levels.empty() ? 0 : levels.front().demand * std::max(1.0, scale_in(years - 1)); }

double Demand::average() const {
  double sum = 0;
  for (const Level& level : levels) sum += level.demand * level.share;
  return sum;
}

Demand demand_of(const Workload& workload, double scale) {
  Demand demand{.levels = workload.is(WorkloadKind::capacity) ? capacity_levels(workload) : traffic_levels(workload),
                .growth = workload.growth_per_year,
                .years = static_cast<std::size_t>(round_up(workload.months / kMonthsPerYear)),
                .end = std::min<double>(workload.months, known_or(workload.exit_month, kUnlimited))};
  std::sort(demand.levels.begin(), demand.levels.end(), [](Level a, Level b) { return a.demand > b.demand; });
  std::erase_if(demand.levels, [&](Level level) { return level.share <= 0 || level.demand < 1e-12; });
  for (Level& level : demand.levels) level.demand *= scale;
  return demand;
}

std::vector<Level> fold_series(std::span<const double> series) {
  std::map<double, double, std::greater<>> hours;
  for (const double value : series) {
    if (value > 0) hours[round_up(value)] += 1;
  }
  std::vector<Level> levels;
  levels.reserve(hours.size());
  for (const auto& [demand, count] : hours) levels.push_back({demand, count / static_cast<double>(series.size())});
  while (levels.size() > kMostFoldedLevels) levels = merge_upward(levels, (levels.size() - kMostFoldedLevels + 3) / 4);
  return levels;
}

Service serve(double demand, Supply base, double base_nodes, Supply burst) {
  if (base_nodes == 0) return {0, burst.nodes_for(demand)};
  const double wanted = base.nodes_for(demand);
  if (wanted <= base_nodes) return {wanted, 0};
  const double units = std::floor(base_nodes / base.nodes);
  return {units * base.nodes, burst.nodes_for(demand - units * base.work)};
}

Split split_demand(const Demand& demand, Supply base, double base_nodes, Supply burst) {
  Split split;
  split.base.nodes = base_nodes;
  for (std::size_t year = 0; year < demand.years; ++year) {
    Load::Year& own = split.base.years.at(year);
    Load::Year& rented = split.burst.years.at(year);
    if (year > 0 && demand.growth == 0) {
      own = split.base.years[0];
      rented = split.burst.years[0];
      continue;
    }
    const double scale = demand.scale_in(year);
    for (const Level& level : demand.levels) {
      const Service service = serve(level.demand * scale, base, base_nodes, burst);
      own.busy_nodes += service.base_nodes * level.share;
      rented.busy_nodes += service.burst_nodes * level.share;
      rented.peak_nodes = std::max(rented.peak_nodes, service.burst_nodes);
    }
    own.peak_nodes = base_nodes;
    split.burst.nodes = std::max(split.burst.nodes, rented.peak_nodes);
    split.base.share += own.busy_nodes;
    split.burst.share += rented.busy_nodes;
  }
  const double busy = split.base.share + split.burst.share;
  split.base.share = busy > 0 ? split.base.share / busy : 1;
  split.burst.share = 1 - split.base.share;
  return split;
}

}  // namespace flopcost

#include "plan/demand.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "plan/traffic.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kMostFoldedLevels = 64;

std::vector<Level> capacity_levels(const Capacity& workload) {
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

double Demand::scale_at(Months month) const {
  const double yearly = growth == 0 ? 1 : std::pow(1 + growth, std::floor(month.value() / kMonthsPerYear));
  return monthly_growth == 0 ? yearly : yearly * std::pow(1 + monthly_growth, std::floor(month.value()));
}

double Demand::peak() const {
  double scale = 1;
  if (grows()) each_period(planned, [&](When when) { scale = std::max(scale, scale_at(when.from)); });
  return levels.empty() ? 0 : levels.front().demand * scale;
}

double Demand::average() const {
  double sum = 0;
  for (const Level& level : served.empty() ? levels : served) sum += level.demand * level.share;
  return sum;
}

Demand demand_of(const Workload& workload, double scale) {
  const Ongoing& work = *workload.as<Ongoing>();
  Demand demand{.growth = work.growth_per_year,
                .monthly_growth = work.growth_per_month,
                .planned = work.months,
                .end = std::min<Months>(work.months, work.exit_month.or_else(work.months))};
  if (const auto* capacity = workload.as<Capacity>()) demand.levels = capacity_levels(*capacity);
  if (const auto* traffic = workload.as<Inference>()) demand.levels = traffic_levels(*traffic);
  std::sort(demand.levels.begin(), demand.levels.end(), [](Level a, Level b) { return a.demand > b.demand; });
  std::erase_if(demand.levels, [&](Level level) { return level.share <= 0 || level.demand < 1e-12; });
  for (Level& level : demand.levels) level.demand *= scale;
  if (const auto* traffic = workload.as<Inference>(); traffic != nullptr && takes_time_to_follow(*traffic))
    demand.served = std::exchange(demand.levels, levels_kept_ready(*traffic, demand.levels));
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

}  // namespace flopcost

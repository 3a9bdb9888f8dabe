#include "plan/traffic.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace flopcost {
namespace {

constexpr double kMinutesInADay = kHoursPerDay * kMinutesPerHour;

/// The peak for up to this share of the time, and otherwise whatever makes up the average.
std::vector<Level> peak_and_lull(double average, double ratio, double share) {
  const double busy = std::min(share, 1 / ratio);
  return {{average * ratio, busy}, {average * (1 - ratio * busy) / (1 - busy), 1 - busy}};
}

/// A wave whose peak is over twice its average would dip below zero, so it fills only part of the day.
std::vector<Level> daily_wave(double average, double ratio) {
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

double rises_per_day(const Inference& traffic) {
  if (traffic.traffic_shape.is(TrafficShape::spiky)) return traffic.spikes_per_day;
  return traffic.traffic_shape.is(TrafficShape::office_hours) ? 5.0 / 7 : 1;
}

}  // namespace

std::vector<Level> traffic_levels(const Inference& traffic) {
  const double average = traffic.requests_per_second;
  const double ratio = known_or(traffic.peak_to_average, 1);
  if (ratio == 1) return {{average, 1}};
  if (traffic.traffic_shape.is(TrafficShape::office_hours)) return peak_and_lull(average, ratio, kOfficeShare);
  if (traffic.traffic_shape.is(TrafficShape::spiky))
    return peak_and_lull(average, ratio, traffic.spikes_per_day * traffic.spike_minutes.value / kMinutesInADay);
  return daily_wave(average, ratio);
}

bool takes_time_to_follow(const Inference& traffic) {
  return traffic.replica_start_minutes.value > 0 && traffic.peak_to_average > 1;
}

std::vector<Level> levels_kept_ready(const Inference& traffic, std::vector<Level> levels) {
  if (levels.empty()) return levels;
  double quiet = 1;
  for (const Level& level : levels) quiet -= level.share;
  if (quiet > 1e-9) levels.push_back({0, quiet});

  // At each rise, every replica that is added runs for its start before it serves. So the time spent above any level
  // grows by that much, which is the same as moving it from the lowest levels to the highest.
  const double start = traffic.replica_start_minutes.value;
  double starting = rises_per_day(traffic) * start / kMinutesInADay;
  Level& peak = levels.front();
  for (auto level = levels.rbegin(); &*level != &peak; ++level) {
    const double moved = std::min(starting, level->share);
    level->share -= moved;
    peak.share += moved;
    starting -= moved;
  }

  // Nobody sees a spike coming, so as much of it as arrives during one start must find replicas running.
  if (traffic.traffic_shape.is(TrafficShape::spiky)) {
    const double warm = std::min(1.0, start / traffic.spike_rise_minutes.value);
    for (Level& level : levels) level.demand += warm * (peak.demand - level.demand);
  }
  std::erase_if(levels, [](Level level) { return level.share <= 0 || level.demand <= 0; });
  return levels;
}

}  // namespace flopcost

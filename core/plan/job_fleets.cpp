#include "plan/job_fleets.hpp"

#include <algorithm>
#include <cmath>

#include "plan/fleet_limits.hpp"

namespace flopcost {
namespace {

/// Spans of this many sizes or fewer are priced size by size.
constexpr double kShortSpan = 2;

}  // namespace

JobFleets::JobFleets(const Scenario& scenario, const Option& option, std::optional<double> base, SpeedCache& speeds)
    : workload_(scenario.workload),
      option_(option),
      source_(base ? option.burst() : option.base()),
      base_(base),
      scaling_(workload_, source_, speeds),
      market_(market_of(scenario)),
      wait_(stated_wait(option)),
      fewest_(bookable(std::max({fewest_nodes(source_), scaling_.nodes_for_memory(), base.value_or(1)}))),
      most_(std::floor(most_nodes(source_) + base.value_or(0))) {}

double JobFleets::bookable(double nodes) const { return whole_slices(source_, nodes); }

Fleet JobFleets::fleet_of(double nodes, const JobFit& fit) const {
  return {nodes, std::min(nodes, base_.value_or(nodes)), fit};
}

void JobFleets::judge(FleetPoint& point) const {
  point.on_time = point.elapsed < kLongestJob && !is_late(workload_, wait_ + point.elapsed);
  point.affordable = !(point.cash > budget_of(workload_));
}

FleetPoint JobFleets::priced(const Fleet& fleet, const JobTime& time, bool rounded) {
  FleetPoint point{.fleet = fleet, .fits = true, .elapsed = time.elapsed};
  if (!(time.elapsed < kLongestJob)) return point;
  const Plan plan = plan_job(workload_, option_, fleet, time, rounded);
  std::get<JobFit>(point.fleet.fit).booked = plan.pools.back().booking;
  point.cost = price(plan, market_, ledger_);
  const bool chosen = !option_.as<FleetBase>()->nodes.stated && !option_.base().nodes.stated;
  point.cash =
      chosen && known(budget_of(workload_)) ? std::max(point.cost.total, ledger_.committed()) : point.cost.total;
  judge(point);
  return point;
}

const FleetPoint& JobFleets::at(double nodes) {
  const auto [entry, added] = points_.try_emplace({nodes, nodes});
  if (!added) return entry->second;
  const std::optional<JobFit> fit = scaling_.on(nodes);
  const Fleet fleet = fleet_of(nodes, fit.value_or(JobFit{}));
  return entry->second = fit ? priced(fleet, job_time(workload_, option_, fleet), true) : FleetPoint{.fleet = fleet};
}

// At one speed, a job's time and cost have parts that fall as 1/n, stay level and rise with n. Between two sizes their
// sum dips below both ends by at most the ratio of the ends' geometric mean to their arithmetic mean.
const FleetPoint& JobFleets::bound(double from, double to) {
  const auto [entry, added] = points_.try_emplace({from, to});
  FleetPoint& best = entry->second;
  std::optional<JobFit> fit = added ? scaling_.at_best(from, to) : std::nullopt;
  if (!fit) return best;
  const double low = std::max(from, fewest_);
  const double high = std::min({to, most_, 2 * low});
  const bool open_ended = high < std::min(to, most_);
  const double dip = 2 * std::sqrt(low * high) / (low + high);
  const JobTime slow = job_time(workload_, option_, fleet_of(low, *fit), false);
  const JobTime fast = job_time(workload_, option_, fleet_of(high, *fit), false);
  best.fits = true;
  best.elapsed = open_ended && !(fast.elapsed > slow.elapsed) ? Hours(0) : std::min(slow.elapsed, fast.elapsed);
  // Only near the size at which interruptions outweigh more nodes can time dip too.
  if (!(fast.running / slow.running < std::sqrt(low / high))) best.elapsed = best.elapsed * dip;
  if (const auto* block = source_.as<Block>()) fit->booked = booked_hours(*block, best.elapsed);

  const FleetPoint small = priced(fleet_of(low, *fit), slow, false);
  const FleetPoint large = priced(fleet_of(high, *fit), fast, false);
  const auto* rental = source_.as<Rental>();
  const double volume = rental != nullptr ? hourly_rate(*rental, to).value / hourly_rate(*rental, low).value : 1;
  const auto least = [&](Money at_low, Money at_high) {
    const bool may_fall_further = open_ended && !(at_high > at_low);
    if (may_fall_further || !known(at_low + at_high)) return Money(-kUnlimited);
    return std::min(at_low, at_high) * dip * (volume < 1 ? volume : 1);
  };
  best.cost = {least(small.cost.total, large.cost.total), least(small.cost.present, large.cost.present)};
  best.cash = least(small.cash, large.cash);
  judge(best);
  return best;
}

const FleetPoint* JobFleets::find_in(double from, double to, const Test& wanted, bool from_top) {
  const double first = bookable(std::max(from, fewest_));
  if (first > std::min(to, most_)) return nullptr;
  if (bookable(first + 1) > std::min(to, most_)) return wanted(at(first)) ? &at(first) : nullptr;
  if (to - from + 1 > kShortSpan && !wanted(bound(from, to))) return nullptr;
  const double middle = std::floor((from + to) / 2);
  const auto half = [&](bool upper) {
    return find_in(upper ? middle + 1 : from, upper ? to : middle, wanted, from_top);
  };
  const FleetPoint* found = half(from_top);
  return found != nullptr ? found : half(!from_top);
}

const FleetPoint* JobFleets::find_from(double from, const Test& wanted, bool from_top) {
  while (2 * from <= fewest_) from *= 2;
  if (from > most_ || (from > fewest_ && 2 * from <= most_ && !wanted(bound(from, kUnlimited)))) return nullptr;
  const auto part = [&](bool upper) {
    return upper ? find_from(2 * from, wanted, from_top) : find_in(from, 2 * from - 1, wanted, from_top);
  };
  const FleetPoint* found = part(from_top);
  return found != nullptr ? found : part(!from_top);
}

}  // namespace flopcost

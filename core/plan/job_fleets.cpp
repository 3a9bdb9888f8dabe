#include "plan/job_fleets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "catalog/limits.hpp"
#include "plan/cost_bound.hpp"
#include "plan/fleet_limits.hpp"

namespace flopcost {
namespace {

/// Spans of this many sizes or fewer are priced size by size.
constexpr double kShortSpan = 2;
constexpr int kMostRounds = 2;
constexpr double kNegligibleLoss = 0.03;

}  // namespace

JobFleets::JobFleets(const Scenario& scenario, const Option& option, std::optional<double> base, SpeedCache& speeds)
    : workload_(scenario.workload),
      option_(option),
      source_(base ? option.burst() : option.base()),
      base_(base),
      scaling_(workload_, source_, speeds),
      market_(market_of(scenario)),
      fewest_(bookable(std::max({fewest_nodes(source_), scaling_.nodes_for_memory(), base.value_or(1)}))),
      most_(std::floor(most_nodes(source_) + base.value_or(0))),
      sized_(!option.as<FleetBase>()->nodes.stated && !option.burst().nodes.stated),
      schedule_(schedule_for(scenario)),
      fewest_in_time_(nodes_to_finish_in(schedule_.longest(sized_))) {}

double JobFleets::bookable(double nodes) const { return whole_slices(source_, nodes); }

Fleet JobFleets::fleet_of(double nodes, const JobFit& fit) const {
  return {nodes, std::min(nodes, base_.value_or(nodes)), fit};
}

Schedule JobFleets::schedule_for(const Scenario& scenario) const {
  const Fleet any = fleet_of(kMostNodes + 1, {});
  const Owner leading(scenario, option_, source_);
  const auto* training = workload_.as<Training>();
  if (training == nullptr || !known(training->confidence)) return {leading, any, 0};
  const auto lost_within = [&](Hours time) {
    // Real layouts need about half as many nodes again as the best conceivable speed would.
    const double nodes = known_or(option_.as<FleetBase>()->nodes, std::max(fewest_, 1.5 * nodes_to_finish_in(time)));
    return -std::log(job_time(workload_, option_, fleet_of(nodes, scaling_.at_best())).goodput.share);
  };
  // The margin takes more nodes, and more nodes lose more time.
  double lost = lost_within(Schedule::time_left(workload_, source_, waits_of(option_, any)));
  for (int round = 0;; ++round) {
    Schedule schedule(leading, any, lost);
    const double more = lost_within(schedule.longest(true));
    if (round == kMostRounds || !(more > lost + kNegligibleLoss)) return schedule;
    lost = more;
  }
}

bool JobFleets::on_time(Hours elapsed) const { return elapsed < kLongestJob && elapsed <= schedule_.longest(sized_); }

Hours JobFleets::booking_for(Hours elapsed) const {
  const auto* block = source_.as<Block>();
  if (block == nullptr) return Hours(0);
  return known(block->booked_days) ? to_hours(block->booked_days)
                                   : booked_hours(*block, schedule_.with_margin(elapsed));
}

void JobFleets::add_cost(FleetPoint& point, const JobTime& time, const Market& market, bool rounded) {
  if (!(time.elapsed < kLongestJob)) return;
  const Plan plan = plan_job(workload_, option_, point.fleet, time, rounded);
  point.cost = price(plan, market, ledger_);
  const Money budget = budget_of(workload_);
  const bool chosen = !option_.as<FleetBase>()->nodes.stated && !option_.base().nodes.stated;
  point.billed = plan.billed(point.cost.total);
  point.cash = chosen && known(budget) ? std::max(point.billed, ledger_.committed()) : point.billed;
  point.affordable = !(point.cash > budget);
}

const FleetPoint& JobFleets::point(double nodes, bool priced) {
  const auto [entry, added] = tried_.try_emplace({nodes, nodes});
  Tried& kept = entry->second;
  FleetPoint& point = kept.point;
  if (added) {
    const std::optional<JobFit> fit = scaling_.on(nodes);
    point = {.fleet = fleet_of(nodes, fit.value_or(JobFit{})), .fits = fit.has_value()};
    if (!fit) return point;
    kept.slow = job_time(workload_, option_, point.fleet);
    point.elapsed = kept.slow.elapsed;
    std::get<JobFit>(point.fleet.fit).booked = booking_for(point.elapsed);
    point.on_time = on_time(point.elapsed);
  }
  if (point.fits && priced && !std::exchange(kept.priced, true)) add_cost(point, kept.slow, market_, true);
  return point;
}

// At one speed, a job's time and cost have parts that fall as 1/n, stay level and rise with n. Between two sizes their
// sum dips below both ends by at most the ratio of the ends' geometric mean to their arithmetic mean.
const FleetPoint& JobFleets::bound(double from, double to, bool priced) {
  const auto [entry, added] = tried_.try_emplace({from, to});
  Tried& kept = entry->second;
  FleetPoint& best = kept.point;
  JobTime& slow = kept.slow;
  JobTime& fast = kept.fast;
  const double low = std::max(from, fewest_);
  const double high = std::min({to, most_, 2 * low});
  const bool open_ended = high < std::min(to, most_);
  const double dip = 2 * std::sqrt(low * high) / (low + high);
  if (const std::optional<JobFit> fit = added ? scaling_.at_best(from, to) : std::nullopt) {
    best = {.fleet = fleet_of(low, *fit), .fits = true};
    slow = job_time(workload_, option_, best.fleet, false);
    fast = job_time(workload_, option_, fleet_of(high, *fit), false);
    best.elapsed = open_ended && !(fast.elapsed > slow.elapsed) ? Hours(0) : std::min(slow.elapsed, fast.elapsed);
    // Only near the size at which interruptions outweigh more nodes can time dip too.
    if (!(fast.running / slow.running < std::sqrt(low / high))) best.elapsed = best.elapsed * dip;
    best.on_time = on_time(best.elapsed);
  }
  if (!best.on_time || !priced || std::exchange(kept.priced, true)) return best;

  const auto ends_in = [&](const Market& market) {
    const auto end_at = [&](double nodes, const JobTime& time) {
      JobFit fit = best.fleet.job();
      fit.booked = booking_for(best.elapsed);
      if (const auto* block = source_.as<Block>(); block != nullptr && !known(block->booked_days))
        fit.booked = std::max(fit.booked, schedule_.with_margin(time.elapsed));
      FleetPoint end{.fleet = fleet_of(nodes, fit)};
      add_cost(end, time, market, false);
      return CostBound::Sums{end.cost.total, end.cost.present, end.cash};
    };
    return CostBound::Ends{end_at(low, slow), end_at(high, fast)};
  };
  const auto* rental = source_.as<Rental>();
  const double volume = rental != nullptr ? hourly_rate(*rental, to).value / hourly_rate(*rental, low).value : 1;
  const CostBound span{open_ended, dip, volume < 1 ? volume : 1};
  const auto [total, present, cash] = market_.finance->allowances.empty()
                                          ? span.least(ends_in(market_))
                                          : span.least_after_allowances(market_, ends_in);
  best.cost = {total, present};
  best.cash = cash;
  best.affordable = !(best.cash > budget_of(workload_));
  return best;
}

const FleetPoint* JobFleets::find_in(double from, double to, const Search& search) {
  const double first = bookable(std::max(from, fewest_));
  if (first > std::min(to, most_)) return nullptr;
  if (bookable(first + 1) > std::min(to, most_))
    return search.wanted(point(first, search.priced)) ? &at(first) : nullptr;
  if (to - from + 1 > kShortSpan && !search.wanted(bound(from, to, search.priced))) return nullptr;
  const double middle = std::floor((from + to) / 2);
  const auto half = [&](bool upper) { return find_in(upper ? middle + 1 : from, upper ? to : middle, search); };
  const FleetPoint* found = half(search.from_top);
  return found != nullptr ? found : half(!search.from_top);
}

const FleetPoint* JobFleets::find_from(double from, const Search& search) {
  // These are too small, or too slow even at a speed that needs no layout search to know.
  while (2 * from <= fewest_ || (search.in_time && 2 * from <= fewest_in_time_)) from *= 2;
  if (from > most_) return nullptr;
  if (search.priced && from > fewest_ && 2 * from <= most_ && !search.wanted(bound(from, kUnlimited, true)))
    return nullptr;
  const auto part = [&](bool upper) {
    return upper ? find_from(2 * from, search) : find_in(from, 2 * from - 1, search);
  };
  const FleetPoint* found = part(search.from_top);
  return found != nullptr ? found : part(!search.from_top);
}

double JobFleets::nodes_to_finish_in(Hours time) const {
  if (!workload_.is<Training>()) return 1;
  const JobTime alone = job_time(workload_, source_, 1, 0, scaling_.at_best());
  const Hours available = time - source_.downtime.setup_hours;
  return std::clamp(known_or(std::floor(alone.useful / available), 1), 1.0, kMostNodes);
}

}  // namespace flopcost

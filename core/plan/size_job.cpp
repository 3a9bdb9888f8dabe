#include "plan/size_job.hpp"

#include <algorithm>
#include <cmath>

#include "plan/fleet_limits.hpp"

namespace flopcost {
namespace {

/// Where thousands of sizes are nearly as fast, the very fastest is not worth finding. After each so many sizes and
/// spans, the search settles for a fleet this much further from it.
constexpr std::size_t kSizesInARound = 250;
constexpr double kSlackInARound = 0.01;

/// The best by `score` of the fleets that are `wanted`, among the doublings and the largest; or null.
template <class Wanted, class Score>
const FleetPoint* best_of_a_few(JobFleets& fleets, Wanted wanted, Score score, const FleetPoint* best = nullptr) {
  const auto consider = [&](double nodes) {
    if (nodes < fleets.fewest() || nodes > fleets.most() || fleets.bookable(nodes) != nodes) return;
    const FleetPoint& point = fleets.at(nodes);
    if (std::invoke(wanted, point) && (best == nullptr || std::invoke(score, point) < std::invoke(score, *best)))
      best = &point;
  };
  for (double nodes = 1; nodes < fleets.most(); nodes *= 2) consider(nodes);
  consider(fleets.most());
  return best;
}

const FleetPoint* smallest_near_cheapest(JobFleets& fleets) {
  const FleetPoint* chosen = fleets.smallest_on_time();
  while (chosen != nullptr) {
    const auto much_cheaper = [&](const FleetPoint& point) {
      return point.allowed() && point.cost.present * kCloseEnough < chosen->cost.present;
    };
    const FleetPoint* cheaper = fleets.smallest(much_cheaper);
    if (cheaper == nullptr) break;
    chosen = fleets.smallest([&](const FleetPoint& point) {
      return point.allowed() &&
             point.cost.present <= std::max(cheaper->cost.present, cheaper->cost.present * kCloseEnough) &&
             point.cost.present < chosen->cost.present;
    });
  }
  return chosen;
}

const FleetPoint* fastest(JobFleets& fleets) {
  const FleetPoint* best = fleets.smallest(&FleetPoint::allowed);
  if (best == nullptr) return nullptr;
  best = best_of_a_few(fleets, &FleetPoint::allowed, &FleetPoint::elapsed, best);
  const auto faster = [&](const FleetPoint& point) {
    const std::size_t rounds = fleets.tried() / kSizesInARound;
    return point.allowed() && point.elapsed * (1 + kSlackInARound * static_cast<double>(rounds)) < best->elapsed;
  };
  while (const FleetPoint* found = fleets.largest(faster)) best = found;
  return best;
}

Reason why_it_does_not_fit(const Workload& workload, JobFleets& fleets, double nodes) {
  const bool pinned = training_job(workload, fleets.source()).pinned != Layout{};
  const FleetPoint* smaller = fleets.smallest_that_fits();
  const bool too_many = smaller != nullptr && smaller->fleet.nodes < nodes;
  return {pinned     ? Why::pinned_layout
          : too_many ? Why::no_layout
                     : Why::out_of_memory,
          &fleets.source(),
          {{"nodes", nodes}}};
}

Reason why_not(const Workload& workload, JobFleets& fleets, const FleetPoint& point) {
  const double nodes = point.fleet.nodes;
  if (!point.fits) return why_it_does_not_fit(workload, fleets, nodes);
  if (!(point.elapsed < kLongestJob)) return {Why::never_ends, &fleets.source(), {{"nodes", nodes}}};
  if (!point.on_time) return fleets.why_late(nodes, point.elapsed);
  return {Why::over_budget,
          &fleets.source(),
          {{"nodes", nodes},
           {"usd", point.cash.value()},
           {"total_usd", point.billed.value()},
           {"budget_usd", budget_of(workload).value()}}};
}

Reason why_none(const Workload& workload, JobFleets& fleets) {
  const Source& source = fleets.source();
  if (fleets.most() < fewest_nodes(source)) return *why_not_supplied(source, fewest_nodes(source), false);
  // A refusal names a fleet that comes near, which is enough for a remedy.
  const FleetPoint* nearest = known(budget_of(workload)) ? fleets.smallest_on_time() : nullptr;
  nearest = nearest != nullptr ? best_of_a_few(fleets, &FleetPoint::on_time, &FleetPoint::cash, nearest)
                               : best_of_a_few(fleets, &FleetPoint::fits, &FleetPoint::elapsed);
  if (nearest == nullptr) nearest = &fleets.at(fleets.most());
  Reason reason = why_not(workload, fleets, *nearest);
  // A measured speed may be typed for any fleet, but none is chosen that could not hold the training state.
  if (nearest->allowed()) reason = {Why::out_of_memory, &source, {{"nodes", fleets.most()}}};
  if (reason.why != Why::starts_too_late)
    reason.figures.emplace_back("largest", nearest->fleet.nodes == fleets.most() ? 1 : 0);
  return reason;
}

Outcome outcome_of(const Option& option, const FleetPoint& point) {
  return {.fleet = point.fleet,
          .cost = point.cost,
          .elapsed = point.elapsed,
          .finish = waits_of(option, point.fleet).all + point.elapsed};
}

Outcome price_stated(const Workload& workload, const Option& option, JobFleets& fleets, double nodes) {
  if (nodes == 0) return failed({Why::no_nodes});
  const FleetPoint& point = fleets.at(nodes);
  for (const Source& source : option.sources()) {
    const double own = point.fleet.nodes_of(option, source);
    if (auto reason = own > 0 ? why_not_supplied(source, own, true) : std::nullopt) return failed(*reason);
  }
  return point.allowed() ? outcome_of(option, point) : failed(why_not(workload, fleets, point));
}

Outcome size_with_base(const Scenario& scenario, const Option& option, std::optional<double> base, bool may_burst,
                       SpeedCache& speeds) {
  const Workload& workload = scenario.workload;
  JobFleets fleets(scenario, option, base, speeds);
  const Number& whole = option.as<FleetBase>()->nodes;
  if (whole.stated) return price_stated(workload, option, fleets, whole);
  if (base && option.burst().nodes.stated) return price_stated(workload, option, fleets, *base + option.burst().nodes);
  if (base && !may_burst) return price_stated(workload, option, fleets, *base);
  if (!workload.is<Training>()) return failed({Why::no_nodes});
  const FleetPoint* chosen = known(budget_of(workload)) ? fastest(fleets) : smallest_near_cheapest(fleets);
  return chosen != nullptr ? outcome_of(option, *chosen) : failed(why_none(workload, fleets));
}

std::optional<Reason> why_hardware_cannot(const Option& option) {
  for (const Source& source : option.sources()) {
    if (source.speed.precision.is(Precision::fp8) && !known(source.chip().fp8_tflops))
      return Reason{Why::no_fp8, &source};
  }
  const NodeShape& base = option.base().node.shape;
  const NodeShape& burst = option.burst().node.shape;
  if (base.chip != burst.chip || base.chips != burst.chips) return Reason{Why::mixed_nodes};
  return std::nullopt;
}

/// About a tenth larger, on round numbers.
double next_size(const JobFleets& fleets, double nodes) {
  const double step = std::max(1.0, std::exp2(std::floor(std::log2(nodes))) / 8);
  return fleets.bookable((std::floor(nodes / step) + 1) * step);
}

}  // namespace

Outcome size_job(const Scenario& scenario, const Option& option, Allowed allowed, SpeedCache& speeds) {
  if (std::optional<Reason> reason = why_hardware_cannot(option)) return failed(std::move(*reason));
  const auto with_base = [&](std::optional<double> base) {
    return size_with_base(scenario, option, base, allowed.burst, speeds);
  };
  if (!option.is<Hybrid>()) return with_base(0);
  if (option.base().nodes.stated) return with_base(option.base().nodes.value);
  // Every node of a job is busy for the same time, so the best base is none of the fleet or all of it.
  if (!allowed.base || !allowed.burst) return with_base(allowed.base ? std::nullopt : std::optional(0.0));
  Outcome rented = with_base(0);
  Outcome own = with_base(std::nullopt);
  if (!own.ok() || !rented.ok()) return own.ok() ? own : rented;
  const bool better = known(budget_of(scenario.workload)) && own.finish != rented.finish
                          ? own.finish < rented.finish
                          : own.cost.present < rented.cost.present;
  return better ? own : rented;
}

std::vector<FleetPoint> fleet_curve(const Scenario& scenario, const Option& option, const Outcome& around,
                                    SpeedCache& speeds) {
  if ((!around.ok() && around.failure->incomplete()) || why_hardware_cannot(option)) return {};
  const Number& stated = option.base().nodes;
  const bool all_base = around.fleet.base_nodes > 0 && !stated.stated;
  JobFleets fleets(scenario, option,
                   all_base ? std::nullopt : std::optional(option.is<Hybrid>() ? known_or(stated, 0) : 0), speeds);
  const double middle = around.ok() ? around.fleet.nodes : 32;
  std::vector<double> sizes{std::min(middle, fleets.most())};
  for (double nodes = fleets.bookable(std::max(fleets.fewest(), std::floor(middle / 4)));
       nodes <= std::min(fleets.most(), 8 * middle); nodes = next_size(fleets, nodes)) {
    if (nodes != sizes[0]) sizes.push_back(nodes);
  }
  std::sort(sizes.begin(), sizes.end());
  std::vector<FleetPoint> points;
  for (const double nodes : sizes) {
    if (nodes > 0 && known(fleets.at(nodes).cost.total)) points.push_back(fleets.at(nodes));
  }
  return points;
}

double fewest_nodes_that_fit(const Scenario& scenario, const Option& option, SpeedCache& speeds) {
  JobFleets fleets(scenario, option, 0, speeds);
  const FleetPoint* found = fleets.smallest_that_fits();
  return found != nullptr ? found->fleet.nodes : 0;
}

}  // namespace flopcost

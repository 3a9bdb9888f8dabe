#include "plan/abilities.hpp"

#include <algorithm>

#include "plan/capability.hpp"
#include "plan/demand.hpp"
#include "plan/evaluate.hpp"
#include "plan/job.hpp"
#include "plan/size_job.hpp"
#include "plan/software.hpp"
#include "plan/timeline.hpp"
#include "scenario/portfolio.hpp"

namespace flopcost {
namespace {

double speed_figure(const Source& source, bool estimated) {
  const SpeedInputs& speed = source.speed;
  return estimated ? known_or(speed.speed_factor, 1)
                   : known_or(speed.work_ratio, known_or(speed.tokens_per_s_per_accelerator, 1));
}

/// `alone` is the part as a scenario's whole workload.
std::optional<Reason> why_kept_off(const Workload& part, const Owner& alone, const Catalog& catalog) {
  const Source& source = *alone.source;
  if (std::optional<Reason> reason = why_unusable(alone, catalog)) return reason;
  if (part.speed_on(source.chip()) == 0) return Reason{Why::unproven_software};
  if (part.cuda_only.on() && source.chip().software != "cuda") return Reason{Why::needs_cuda};
  const auto* capacity = part.as<Capacity>();
  if (capacity != nullptr && capacity->needs_fabric.on() && source.listing() != nullptr && source.listing()->standalone)
    return Reason{Why::no_fabric};
  const bool own_chip = capacity != nullptr && capacity->chip == source.node.chip;
  std::vector<std::string_view> unproven;
  if (!own_chip) add_unproven(*alone.work, source, catalog, unproven);
  return unproven.empty() ? std::nullopt : std::optional(Reason{Why::unproven_software});
}

/// Of the replicas that a source can hold, the one that keeps the fewest nodes busy.
void fit_ongoing(const Workload& work, const Source& source, SpeedCache& speeds, Ability& ability) {
  const Demand demand = demand_of(work);
  const double scale = demand.scale_at(demand.planned / 2);
  double fewest = kUnlimited;
  for (const Capability& way : capabilities(work, source, speeds)) {
    const NodeGroup group = node_group(work, source, way);
    double nodes = 0;
    for (const Level& level : demand.levels) nodes += level.share * group.nodes_for(level.demand * scale);
    if (!(nodes < fewest)) continue;
    fewest = nodes;
    ability.way = way;
    ability.work = group.work / group.nodes;
    ability.grain = work.is<Inference>() ? group.nodes / std::max(1.0, way.replicas) : 0;
  }
  ability.obstacle = ability.work > 0 ? why_beyond_peak(work, source, chip_rate(source, ability.way))
                                      : why_incapable(work, source, speeds);
}

/// The run starts as soon as its months, the port and the hardware allow, on the fleet that it would get by itself.
std::optional<Booking> book_run(Scenario& alone, const Option& option, const Source& offered, When months,
                                SpeedCache& speeds, Ability& ability) {
  const std::size_t ready = std::max(months_to_port(option.base()), months_to_arrive(offered));
  const Months start = std::max(months.from, Months(static_cast<double>(ready)));
  if (start >= months.to) {
    ability.obstacle = {Why::not_ready, nullptr, {{"month", start.value()}}};
    return std::nullopt;
  }
  std::get<Training>(alone.workload.kind).deadline_days.state(to_days(to_hours(months.to - start)).value());
  const Outcome run = size_job(alone, option, {}, speeds);
  ability.obstacle = run.ok()
                         ? why_beyond_peak(alone.workload, option.base(), steady_rate(option.base(), run.fleet.job()))
                         : run.failure;
  if (ability.obstacle) return std::nullopt;
  ability.work = 1 / (run.fleet.nodes * run.elapsed.value());
  return Booking{.month = static_cast<std::size_t>(start.value()),
                 .nodes = run.fleet.nodes,
                 .elapsed = run.elapsed,
                 .booked = run.fleet.job().booked};
}

}  // namespace

double Ability::speed_on(const Source& source) const { return speed_figure(source, estimated) / figure; }

Months lead_of(const Source& source) {
  if (const auto* owned = source.as<Owned>()) return owned->lead_months.or_else(Months(0));
  return source.is<Commitment>() ? source.as<Commitment>()->start_month.or_else(Months(0)) : Months(0);
}

std::size_t months_to_arrive(const Source& source) {
  return static_cast<std::size_t>(round_up(lead_of(source).value()));
}

std::size_t months_to_port(const Source& source) {
  return static_cast<std::size_t>(round_up(to_months(to_hours(source.porting_days.or_else(Days(0)))).value()));
}

Abilities abilities_of(const Scenario& scenario, const Option& option, const Workspace& workspace) {
  const std::span<const Workload> parts = parts_of(scenario.workload);
  const std::span<const Source> sources = option.sources();
  Abilities abilities{{parts.size(), sources.size()}};
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const Workload& part = parts[p];
    std::optional<Scenario> alone;
    if (scenario.workload.is<Portfolio>()) alone = part_alone(scenario, part, sources, workspace.catalog);
    for (std::size_t s = 0; s < sources.size(); ++s) {
      Ability& ability = abilities.of[p][s];
      const Owner offered(scenario, option, sources[s]);
      const Owner owner = alone ? Owner(*alone, alone->options[s]) : offered;
      ability.estimated = owner.source->speed.estimated();
      ability.figure = speed_figure(sources[s], ability.estimated);
      ability.obstacle = alone ? why_unusable(offered, workspace.catalog) : std::nullopt;
      if (!ability.obstacle) ability.obstacle = why_kept_off(part, owner, workspace.catalog);
      if (!ability.obstacle && part.is<Ongoing>()) fit_ongoing(*owner.work, *owner.source, workspace.speeds, ability);
      if (!ability.obstacle && part.is<Training>()) {
        if (std::optional<Booking> booking = book_run(*alone, *owner.option, sources[s],
                                                      months_of(part, scenario.workload), workspace.speeds, ability)) {
          booking->part = p, booking->source = s;
          abilities.bookings.push_back(*booking);
        }
      }
      if (!ability.obstacle) continue;
      ability.obstacle->source = &sources[s];
      ability.work = 0;
    }
  }
  return abilities;
}

}  // namespace flopcost

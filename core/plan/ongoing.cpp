#include "plan/ongoing.hpp"

#include <algorithm>
#include <cmath>

#include "performance/training/goodput.hpp"

namespace flopcost {
namespace {

/// Mean nodes at work in one period, and the most that burst.
struct PeriodLoad {
  When when;
  BusyNodes mean;
  double most_bursting = 0;
};

PeriodLoad load_in(const Demand& demand, const BurstSplit& split, Months month) {
  PeriodLoad load;
  const double scale = demand.scale_at(month);
  for (const Level& level : demand.levels) {
    const BusyNodes busy = split.busy_at(level.demand * scale);
    load.mean.base += busy.base * level.share;
    load.mean.burst += busy.burst * level.share;
    load.most_bursting = std::max(load.most_bursting, busy.burst);
  }
  if (demand.served.empty() || split.base_nodes() == 0) return load;
  // A fixed node that only stands ready is idle.
  load.mean.base = 0;
  for (const Level& level : demand.served) load.mean.base += split.busy_at(level.demand * scale).base * level.share;
  return load;
}

void add_tokens(const Inference& traffic, const Demand& demand, Plan& plan) {
  demand.each_period(demand.end, [&](When when) {
    const MillionTokens requests(demand.average() * demand.scale_at(when.from) * when.hours().value() *
                                 kSecondsPerHour / 1e6);
    const MillionTokens prompts = requests * traffic.input_len;
    plan.tokens.emplace_back(TokenPeriod{.when = when,
                                         .input = prompts * (1 - traffic.prefix_hit_share),
                                         .cached = prompts * traffic.prefix_hit_share,
                                         .output = requests * traffic.output_len});
  });
}

}  // namespace

double ongoing_goodput(const Downtime& downtime) {
  if (!(downtime.interruptions_per_node_day > 0)) return 1;
  return best_goodput({.mean_between = kHoursPerDay * kMinutesPerHour / downtime.interruptions_per_node_day,
                       .checkpoint = downtime.checkpoint_minutes.value,
                       .restart = downtime.restart_minutes.value,
                       .wait = downtime.wait_minutes.value})
      .share;
}

BurstSplit::BurstSplit(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand)
    : base_(node_group(workload, option.base(), fleet.ongoing().base)),
      burst_(node_group(workload, option.burst(), fleet.ongoing().burst)),
      base_nodes_(fleet.base_nodes) {
  // A fixed fleet that demand outgrows, and that has no price to rent the rest at, must grow.
  if (option.is<Source>() && !option.only<Hourly>() && !known(overflow_rate(option.base())))
    base_nodes_ = std::max(base_nodes_, base_.nodes_for(demand.peak()));
}

BusyNodes BurstSplit::busy_at(double demand) const {
  if (base_nodes_ == 0) return {0, burst_.nodes_for(demand)};
  const double wanted = base_.nodes_for(demand);
  if (wanted <= base_nodes_) return {wanted, 0};
  const double groups = std::floor(base_nodes_ / base_.nodes);
  return {groups * base_.nodes, burst_.nodes_for(demand - groups * base_.work)};
}

Plan plan_ongoing(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand) {
  Plan plan(option);
  plan.end = demand.end;
  if (option.is<Api>()) {
    add_tokens(*workload.as<Inference>(), demand, plan);
    return plan;
  }
  const BurstSplit split(workload, option, fleet, demand);
  SmallVector<PeriodLoad, kMostPeriods> loads;
  BusyNodes all;
  demand.each_period(demand.planned, [&](When when) {
    PeriodLoad& load =
        loads.emplace_back(!loads.empty() && !demand.grows() ? loads.front() : load_in(demand, split, when.from));
    load.when = when.within(When::until(demand.end));
    all = {all.base + load.mean.base, all.burst + load.mean.burst};
  });
  const double base_share = all.base + all.burst > 0 ? all.base / (all.base + all.burst) : 1;

  for (const Source& source : option.sources()) {
    const bool hourly = source.is<Hourly>();
    if (hourly ? all.burst == 0 : split.base_nodes() == 0) continue;
    Pool& pool = plan.pools.emplace_back(&source, part_of(option, source));
    pool.data = {workload.data_gb, workload.egress_gb, hourly ? 1 - base_share : base_share};
    pool.planned = demand.planned;
    pool.continues = workload.as<Ongoing>()->continues.on() && demand.end == demand.planned;
    if (const auto* block = source.as<Block>()) pool.booking = to_hours(block->longest);
    const double goodput = ongoing_goodput(source.downtime);
    for (const PeriodLoad& load : loads) {
      if (load.when.length() <= kInstant) break;
      const NodeHours base = Nodes(load.mean.base) * load.when.hours();
      const NodeHours burst = Nodes(load.mean.burst) * load.when.hours();
      pool.periods.emplace_back(
          hourly ? Period{load.when, load.most_bursting, burst / goodput}
                 : Period{load.when, split.base_nodes(), base, option.is<Hybrid>() ? NodeHours(0) : burst});
    }
  }
  return plan;
}

}  // namespace flopcost

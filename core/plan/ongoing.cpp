#include "plan/ongoing.hpp"

#include <algorithm>
#include <cmath>

#include "performance/training/goodput.hpp"

namespace flopcost {
namespace {

/// Ongoing work is many small jobs, so an interruption holds up only the node that it strikes.
double goodput_of(const Downtime& downtime) {
  if (!(downtime.interruptions_per_node_day > 0)) return 1;
  return best_goodput({.mean_between = kHoursPerDay * kMinutesPerHour / downtime.interruptions_per_node_day,
                       .checkpoint = downtime.checkpoint_minutes.value,
                       .restart = downtime.restart_minutes.value,
                       .wait = downtime.wait_minutes.value})
      .share;
}

/// Mean nodes at work in one year, and the most that burst.
struct YearLoad {
  When when;
  BusyNodes mean;
  double most_bursting = 0;
};

YearLoad load_in(const Demand& demand, const Dispatcher& dispatcher, std::size_t year) {
  YearLoad load;
  const double scale = demand.scale_in(year);
  for (const Level& level : demand.levels) {
    const BusyNodes busy = dispatcher.busy_at(level.demand * scale);
    load.mean.base += busy.base * level.share;
    load.mean.burst += busy.burst * level.share;
    load.most_bursting = std::max(load.most_bursting, busy.burst);
  }
  if (demand.served.empty() || dispatcher.base_nodes() == 0) return load;
  // A fixed node that only stands ready is idle.
  load.mean.base = 0;
  for (const Level& level : demand.served)
    load.mean.base += dispatcher.busy_at(level.demand * scale).base * level.share;
  return load;
}

void add_tokens(const Inference& traffic, const Demand& demand, Plan& plan) {
  each_year(demand.end, [&](std::size_t year, When when) {
    const MillionTokens requests(demand.average() * demand.scale_in(year) * when.hours().value() * kSecondsPerHour /
                                 1e6);
    const MillionTokens prompts = requests * traffic.input_len;
    plan.tokens.emplace_back(TokenPeriod{.when = when,
                                         .input = prompts * (1 - traffic.prefix_hit_share),
                                         .cached = prompts * traffic.prefix_hit_share,
                                         .output = requests * traffic.output_len});
  });
}

}  // namespace

Dispatcher::Dispatcher(const Workload& workload, const Option& option, const Fleet& fleet, const Demand& demand)
    : base_(node_group(workload, option.base(), fleet.ongoing().base)),
      burst_(node_group(workload, option.burst(), fleet.ongoing().burst)),
      base_nodes_(fleet.base_nodes) {
  // A fixed fleet that demand outgrows, and that has no price to rent the rest at, must grow.
  if (option.is<Source>() && !option.only<Hourly>() && !known(overflow_rate(option.base())))
    base_nodes_ = std::max(base_nodes_, base_.nodes_for(demand.peak()));
}

BusyNodes Dispatcher::busy_at(double demand) const {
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
  const Dispatcher dispatcher(workload, option, fleet, demand);
  SmallVector<YearLoad, kMostPeriods> years;
  BusyNodes all;
  each_year(demand.planned, [&](std::size_t year, When when) {
    YearLoad& load =
        years.emplace_back(year > 0 && demand.growth == 0 ? years.front() : load_in(demand, dispatcher, year));
    load.when = when.within(When::until(demand.end));
    all = {all.base + load.mean.base, all.burst + load.mean.burst};
  });
  const double base_share = all.base + all.burst > 0 ? all.base / (all.base + all.burst) : 1;

  for (const Source& source : option.sources()) {
    const bool hourly = source.is<Hourly>();
    if (hourly ? all.burst == 0 : dispatcher.base_nodes() == 0) continue;
    Pool& pool = plan.pools.emplace_back(&source, part_of(option, source));
    pool.data = {workload.data_gb, workload.egress_gb, hourly ? 1 - base_share : base_share};
    pool.planned = demand.planned;
    if (const auto* block = source.as<Block>()) pool.booking = to_hours(block->longest);
    const double goodput = goodput_of(source.downtime);
    for (const YearLoad& load : years) {
      if (load.when.length() <= kInstant) break;
      const NodeHours base = Nodes(load.mean.base) * load.when.hours();
      const NodeHours burst = Nodes(load.mean.burst) * load.when.hours();
      pool.periods.emplace_back(
          hourly ? Period{load.when, load.most_bursting, burst / goodput}
                 : Period{load.when, dispatcher.base_nodes(), base, option.is<Hybrid>() ? NodeHours(0) : burst});
    }
  }
  return plan;
}

}  // namespace flopcost

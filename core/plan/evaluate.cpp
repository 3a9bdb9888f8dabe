#include "plan/evaluate.hpp"

#include <algorithm>
#include <cmath>

#include "performance/model/model.hpp"
#include "plan/ongoing.hpp"
#include "plan/plan_orders.hpp"
#include "plan/size_job.hpp"
#include "plan/size_ongoing.hpp"
#include "plan/size_plan.hpp"
#include "scenario/constraints.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// Beyond this a figure is no answer, only the sign of a job that never ends.
constexpr double kMostUsd = 1e18;

Why why_lacking(Gap gap, const Source* source) {
  switch (gap) {
    case Gap::price:
      return source->listing() != nullptr ? Why::no_price : Why::missing_input;
    case Gap::server_price:
      return Why::no_server_price;
    case Gap::speed:
      return Why::no_speed;
    case Gap::input:
      break;
  }
  return Why::missing_input;
}

std::optional<Reason> why_incomplete(const Scenario& scenario, const Option& option, const Catalog& catalog) {
  std::optional<Reason> reason;
  each_owner(scenario, option, [&](const Owner& owner) {
    const Field* field = reason && reason->source != nullptr ? nullptr : missing_input(owner, catalog);
    if (field != nullptr)
      reason = {.why = why_lacking(field->gap, owner.source), .source = owner.source, .missing = field};
  });
  return reason;
}

std::optional<Reason> why_ruled_out(const Owner& owner) {
  const Source* source = owner.source;
  switch (broken_by(owner)) {
    case Constraint::on_site:
      return Reason{Why::on_site_only, source};
    case Constraint::no_interruptions:
      return Reason{Why::no_interruptions, source};
    case Constraint::needs_cuda:
      return Reason{Why::needs_cuda, source};
    case Constraint::region:
      return Reason{Why::wrong_region, source};
    case Constraint::provider:
      return Reason{Why::wrong_provider, source};
    case Constraint::none:
      break;
  }
  return std::nullopt;
}

/// The tokens a second that a chip's arithmetic allows, at the precision that the user asked for. In serving only the
/// replies count, since a measured rate may have found its prompts in a cache.
double peak_rate(const Workload& workload, const Source& source) {
  const double asked = known_or(source.speed.precision.given, workload.as<OnModel>()->precision.value);
  const auto precision = static_cast<Precision>(static_cast<int>(asked));
  const Chip& chip = source.chip();
  const double narrow = known_or(chip.fp8_tflops, chip.bf16_tflops);
  if (workload.is<Inference>()) {
    const bool four_bits = precision == Precision::fp4 || precision == Precision::native;
    const double tflops = precision == Precision::bf16 ? chip.bf16_tflops : four_bits ? 2 * narrow : narrow;
    return 1e12 * tflops / matmul_flops_per_token(workload.architecture);
  }
  TrainingJob job = training_job(workload, source);
  job.precision = Precision::bf16;
  return tokens_per_s_at_peak(job, chip) * (precision == Precision::fp8 ? narrow / chip.bf16_tflops : 1);
}

std::optional<Reason> why_too_fast(const Workload& workload, const Source& source, const Fleet& fleet,
                                   const Option& option) {
  if (!workload.is<OnModel>() || fleet.orders != nullptr) return std::nullopt;
  const double rate = workload.is<Job>()          ? steady_rate(source, fleet.job())
                      : &source == &option.base() ? chip_rate(source, fleet.ongoing().base)
                                                  : chip_rate(source, fleet.ongoing().burst);
  return why_beyond_peak(workload, source, rate);
}

Outcome size(const Scenario& scenario, const Option& option, Allowed allowed, const Workspace& workspace, Shock shock) {
  SpeedCache& speeds = workspace.speeds;
  Outcome outcome = is_planned(scenario.workload, option) ? size_plan(scenario, option, workspace, shock)
                    : scenario.workload.is<Job>()         ? size_job(scenario, option, allowed, speeds)
                                                          : size_ongoing(scenario, option, allowed, speeds, shock);
  if (!outcome.ok()) return outcome;
  if (!known(outcome.cost.present)) return failed({Why::unknown_rate});
  if (!(std::abs(outcome.cost.total.value()) < kMostUsd)) return failed({Why::beyond_reckoning});
  for (const Source& source : option.sources()) {
    if (outcome.fleet.nodes_of(option, source) == 0) continue;
    if (std::optional<Reason> reason = why_too_fast(scenario.workload, source, outcome.fleet, option))
      return failed(*reason);
    if (!outcome.condition) outcome.condition = condition_on(source);
  }
  return outcome;
}

}  // namespace

std::optional<Reason> why_unusable(const Owner& source, const Catalog& catalog) {
  if (const Field* field = missing_input(source, catalog))
    return Reason{.why = why_lacking(field->gap, source.source), .source = source.source, .missing = field};
  return why_ruled_out(source);
}

std::optional<Reason> why_beyond_peak(const Workload& workload, const Source& source, double rate) {
  const bool own_figure = !source.speed.estimated() || source.speed.speed_factor.stated;
  if (!workload.is<OnModel>() || !own_figure || !known(source.chip().bf16_tflops)) return std::nullopt;
  const double peak = peak_rate(workload, source);
  if (!(rate > peak * (1 + 1e-12))) return std::nullopt;
  return Reason{Why::beyond_peak, &source, {{"rate", rate}, {"peak", peak}}};
}

std::optional<Reason> condition_on(const Source& source) {
  if (const auto* fixed = source.as<Fixed>();
      fixed != nullptr && fixed->utilization.applies && !fixed->utilization.stated) {
    return Reason{
        Why::needs_other_work, &source, {{"utilization", fixed->utilization}, {"months", source.life().value()}}};
  }
  if (source.offer() != nullptr && source.offer()->floor && !source.as<Rental>()->usd_per_node_hour.stated)
    return Reason{Why::spot_floor, &source};
  return std::nullopt;
}

Outcome evaluate_option(const Scenario& scenario, const Option& option, const Workspace& workspace, Shock shock) {
  workspace.speeds.trim();
  if (std::optional<Reason> gap = why_incomplete(scenario, option, workspace.catalog)) return failed(std::move(*gap));
  if (option.is<Planned>()) return size(scenario, option, {}, workspace, shock);
  const bool api = option.is<Api>();
  std::optional<Reason> base = why_ruled_out(api ? Owner(scenario, option) : Owner(scenario, option, option.base()));
  std::optional<Reason> burst = api ? base : why_ruled_out({scenario, option, option.burst()});
  if (!base || !burst) {
    Outcome within = size(scenario, option, {.base = !base, .burst = !burst}, workspace, shock);
    const bool obeys =
        (!base || within.fleet.base_nodes == 0) && (!burst || within.fleet.base_nodes == within.fleet.nodes);
    if ((!base && !burst) || (within.ok() && obeys)) return within;
  }
  Outcome ruled_out = failed(base ? *base : *burst);
  if (const Outcome free = size(scenario, option, {}, workspace, shock); free.can_win())
    ruled_out.ruled_out_present = free.cost.present;
  return ruled_out;
}

std::vector<Outcome> evaluate(const Scenario& scenario, const Workspace& workspace, Shock shock) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(scenario.options.size());
  for (const Option& option : scenario.options) outcomes.push_back(evaluate_option(scenario, option, workspace, shock));
  return outcomes;
}

Plan plan_for(const Workload& workload, const Option& option, const Fleet& fleet, double demand_scale) {
  if (fleet.orders != nullptr) return plan_orders(workload, option, *fleet.orders, demand_scale);
  if (workload.is<Job>()) return plan_job(workload, option, fleet, job_time(workload, option, fleet));
  return plan_ongoing(workload, option, fleet, demand_of(workload, demand_scale));
}

Cost price_fleet(const Scenario& scenario, const Option& option, const Fleet& fleet, Ledger& ledger, Shock shock) {
  const bool can_adapt = option.is<Planned>() && (shock.demand != 1 || shock.rent != 1);
  const Outcome adapted = can_adapt ? replan(scenario, option, fleet, shock, Kept::signed_now, false) : Outcome{};
  return price(
      plan_for(scenario.workload, option, adapted.fleet.orders != nullptr ? adapted.fleet : fleet, shock.demand),
      market_of(scenario, shock, true), ledger);
}

Fleet refit(const Scenario& scenario, const Option& option, Fleet fleet, const Workspace& workspace) {
  const Workload& workload = scenario.workload;
  SpeedCache& speeds = workspace.speeds;
  speeds.trim();
  if (fleet.orders != nullptr) return refit_plan(scenario, option, std::move(fleet), workspace);
  if (auto* fit = std::get_if<JobFit>(&fleet.fit)) {
    if (option.is<Source>()) fleet.nodes = known_or(option.base().nodes, fleet.nodes);
    const Hours booked = fit->booked;
    *fit = JobScaling(workload, leading_source(option, fleet), speeds).on(fleet.nodes).value_or(JobFit{});
    fit->booked = booked;
    return fleet;
  }
  if (option.is<Api>()) return fleet;
  if (!option.base().is<Hourly>()) fleet.base_nodes = known_or(option.base().nodes, fleet.base_nodes);
  const auto nearest = [&](const Source& source, const Capability& was) {
    const std::vector<Capability> ways = capabilities(workload, source, speeds);
    const auto way = std::find_if(ways.begin(), ways.end(),
                                  [&](const Capability& other) { return other.replica.chips >= was.replica.chips; });
    return way != ways.end() ? *way : !ways.empty() ? ways.back() : Capability{};
  };
  fleet.fit = OngoingFit{nearest(option.base(), fleet.ongoing().base), nearest(option.burst(), fleet.ongoing().burst)};
  return fleet;
}

}  // namespace flopcost

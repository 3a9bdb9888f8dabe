#include <algorithm>

#include "api/text/text.hpp"
#include "api/write_money.hpp"
#include "api/write_option.hpp"
#include "api/write_parts.hpp"
#include "api/write_plan.hpp"
#include "api/write_training.hpp"
#include "performance/model/model.hpp"
#include "plan/ongoing.hpp"
#include "plan/tuning.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

/// One priced option of a comparison.
struct Priced {
  const Scenario& scenario;
  const Workspace& workspace;
  const Option& option;
  const Fleet& fleet;
  const Contrast& contrast;
};

Json money_list(const std::vector<Money>& sums) {
  Json list = Json::array();
  for (const Money sum : sums) list.push_back(number(sum.value()));
  return list;
}

Json write_speed(const Priced& priced, const Source& source, double rate, double accelerators, double length) {
  const Workload& workload = priced.scenario.workload;
  const Catalog& catalog = priced.workspace.catalog;
  const Number& factor = source.speed.speed_factor;
  Json speed = numbers({{"tokens_per_s_per_accelerator", rate},
                        {"low", rate * known_or(factor.low / factor, 1)},
                        {"high", rate * known_or(factor.high / factor, 1)}});
  speed["measured"] = !source.speed.estimated();
  speed["evidence"] = source.speed.estimated() ? evidence_for(source) : "This is your own figure.";
  PublishedRun like{
      .accelerator = source.chip().id,
      .precision = std::string(kPrecisionNames.at(static_cast<std::size_t>(source.speed.precision.get()))),
      .accelerators = accelerators,
      .active_parameters = active_parameters(workload.architecture),
      .length = length};
  if (const auto* work = workload.as<Training>()) {
    like.experts = expert_layers(workload.architecture) > 0;
    if (!work->method.is(Method::pretrain)) like.method = kMethodNames.at(static_cast<std::size_t>(work->method.get()));
  }
  speed["nearest_runs"] =
      write_nearest_runs(catalog, workload.is<Training>() ? catalog.training_runs : catalog.serving_runs, like);
  return speed;
}

Json write_training(const Priced& priced, const Training& work, const JobTime& time) {
  const Source& source = leading_source(priced.option, priced.fleet);
  const JobFit& fit = priced.fleet.job();
  const double rate = steady_rate(source, fit);
  Json training =
      write_speed(priced, source, rate, priced.fleet.nodes * source.node.accelerators_per_node, sequence_length(work));
  training.update(numbers({{"mfu", rate / fit.at_peak}, {"checkpoint_gb", fit.checkpoint / Bytes(1e9)}}));
  write_training_evidence(priced.scenario.workload, source, priced.workspace.catalog, rate, time.useful / time.running,
                          training);
  if (!source.speed.estimated()) return training;
  const TrainingJob job = training_job(priced.scenario.workload, source);
  write_estimate(
      *priced.workspace.speeds.training(job, source.node.shape, source.speed.training).on(priced.fleet.nodes),
      source.chip(), training);
  return training;
}

Json write_serving(const Priced& priced, const Inference& traffic) {
  const bool has_base = priced.fleet.base_nodes > 0;
  const Source& source = has_base ? priced.option.base() : priced.option.burst();
  const Capability& capability = has_base ? priced.fleet.ongoing().base : priced.fleet.ongoing().burst;
  Json serving = write_speed(priced, source, chip_rate(source, capability), capability.replica.chips,
                             traffic.input_len + traffic.output_len);
  if (!source.speed.estimated()) return serving;
  serving["replica"] = write_replica(capability.replica, source.chip());
  serving["replicas"] = number(std::floor(priced.fleet.nodes / capability.nodes) * capability.replicas);
  serving["fewest_chips"] = number(fewest_chips_for(priced.scenario.workload, source));
  if (const std::optional<Tuning> tuned = if_tuned(priced.scenario, priced.option, priced.workspace))
    serving["tuned"] =
        numbers({{"nodes", tuned->nodes}, {"present_usd", tuned->present}, {"saving_usd", tuned->saving}});
  return serving;
}

void write_work(const Priced& priced, const JobTime& time, Json& into) {
  const Contrast& contrast = priced.contrast;
  if (known(contrast.spot_discount_needed))
    into["spot"] = numbers({{"discount_needed", contrast.spot_discount_needed}, {"discount", contrast.spot_discount}});
  Json& waits = into["assumed_waits"] = Json::array();
  for (const AssumedWait& wait : contrast.waits) {
    waits.push_back({{"input", wait.input.path(priced.scenario)},
                     {"kind", wait.delivery ? "delivery" : "port"},
                     {"days", number(wait.length.value())},
                     {"late", wait.late}});
  }
  const auto* training = priced.scenario.workload.as<Training>();
  if (training == nullptr) return;
  into["training"] = write_training(priced, *training, time);
  if (contrast.porting == Money(0)) return;
  into["porting"] = numbers({{"usd", contrast.porting}, {"repaid_after_runs", contrast.repaid_after_runs}});
  into["porting"]["against"] = id_or_null(priced.scenario, contrast.porting_against);
}

void write_work(const Priced& priced, const OngoingFigures& figures, Json& into) {
  const Workload& workload = priced.scenario.workload;
  const auto downside = [](const Downside& shock, double share) {
    return numbers({{"present_usd", shock.present}, {"loss_usd", shock.loss}, {"share", share}});
  };
  into["downside"] = {{"demand_halves", downside(priced.contrast.demand_halves, kDemandFall)},
                      {"rents_fall", downside(priced.contrast.rents_fall, kRentFall)}};
  into["payback_month"] = number(priced.contrast.payback_month);
  if (priced.option.is<Api>()) return;
  into["levelised_usd_per_accelerator_hour"] = number(figures.levelised.value());
  if (priced.fleet.orders != nullptr) return;
  const Demand demand = demand_of(workload);
  const BurstSplit split(workload, priced.option, priced.fleet, demand);
  each_year(demand.end, [&](std::size_t year, When when) {
    Json levels = Json::array();
    for (const Level& level : demand.levels) {
      const double wanted = level.demand * demand.scale_at(when.from);
      const BusyNodes busy = split.busy_at(wanted);
      levels.push_back(numbers(
          {{"share", level.share}, {"demand", wanted}, {"base_nodes", busy.base}, {"burst_nodes", busy.burst}}));
    }
    if (year == 0) into["levels"] = levels;
    if (demand.grows()) into["levels_by_year"].push_back(std::move(levels));
  });
  if (const auto* traffic = workload.as<Inference>()) {
    into["serving"] = write_serving(priced, *traffic);
  } else {
    into["work_ratio"] = number(chip_rate(priced.option.base(), priced.fleet.ongoing().base));
  }
}

void write_accounts(const Ledger& ledger, Json& into) {
  const Totals totals = totals_of(ledger);
  into["cash_flow_usd"] = money_list(costs_by_month(ledger));
  into["cumulative_usd"] = money_list(cumulative_cost(ledger));
  into["payments_usd"] = money_list(payments_by_month(ledger));
  into["committed_payments_usd"] = money_list(commitments_by_month(ledger));
  into.update(numbers({{"capital_usd", totals.capital},
                       {"operating_usd", ledger.cost().total - totals.capital},
                       {"recovered_usd", totals.recovered},
                       {"peak_cash_usd", totals.peak_cash},
                       {"upfront_usd", ledger.upfront()},
                       {"committed_usd", ledger.committed()}}));
  Json& by_category = into["by_category"] = Json::object();
  for (const auto& [category, sum] : totals.by_category) by_category[name_of(category)] = sum.value();
}

}  // namespace

void write_details(const Scenario& scenario, const Workspace& workspace, const Comparison& comparison,
                   std::size_t index, Json& into) {
  const Priced priced{scenario, workspace, scenario.options[index], comparison.outcomes[index].fleet,
                      comparison.contrasts[index]};
  const Statement& statement = comparison.statements[index];
  const Meters& meters = statement.ledger.meters();
  const bool machines = !priced.option.is<Api>();
  into["notes"] = notes_on(scenario, comparison, index);
  write_accounts(statement.ledger, into);
  if (!scenario.finance.allowances.empty()) into["allowances"] = write_allowances(scenario.finance, statement.ledger);
  if (const std::optional<CostGap>& gap = priced.contrast.gap) {
    constexpr std::array kCauses{"price",         "speed",     "idle",       "port", "delay",
                                 "interruptions", "overheads", "allowances", "tax"};
    into["gap"] = numbers({{"usd", gap->present}, {"cause_usd", gap->from_cause}});
    into["gap"]["cause"] = kCauses.at(static_cast<std::size_t>(gap->cause));
  }
  into.update(numbers({{"energy_kwh", machines ? meters.energy.value() : kUnknown},
                       {"co2e_kg", machines ? meters.kg_co2e : kUnknown}}));
  if (machines) {
    const HourlyRates rates = hourly_rates(priced.option, priced.fleet, statement);
    into["rates"] =
        numbers({{"sticker_usd", rates.sticker}, {"all_in_usd", rates.all_in}, {"useful_usd", rates.useful}});
  }
  if (priced.fleet.orders != nullptr) write_plan(scenario, priced.option, priced.fleet, statement.ledger, into);
  std::visit([&](const auto& work) { write_work(priced, work, into); }, statement.work);
}

}  // namespace flopcost

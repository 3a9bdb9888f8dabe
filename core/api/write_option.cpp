#include "api/write_option.hpp"

#include <algorithm>

#include "analysis/notes.hpp"
#include "analysis/serving_curves.hpp"
#include "api/write_parts.hpp"
#include "cost/cloud.hpp"
#include "performance/model.hpp"

namespace flopcost {
namespace {

constexpr std::array kStatusNames{"ok", "incomplete", "infeasible"};
constexpr std::array kCategoryNames{"compute", "hardware", "facility", "storage",
                                    "network", "people",   "services", "other"};
constexpr std::array kUnitNames{"node-hours",     "nodes",    "node-years", "accelerator-years", "hours",
                                "years",          "lump sum", "GB",         "GB-months",         "thousand requests",
                                "metric-months",  "kWh",      "kW",         "kW-months",         "engineer-years",
                                "million tokens", "USD"};
static_assert(kUnitNames.size() == static_cast<std::size_t>(Unit::usd) + 1);

const char* name_of(Category category) { return kCategoryNames.at(static_cast<std::size_t>(category)); }

void write_machine(const Option& option, Json& into) {
  const Option& member = option.base();
  if (member.machine.chip == nullptr) return;
  into["accelerator"] = member.machine.chip->id;
  into["accelerator_name"] = member.machine.chip->name;
  const Input& price =
      member.kind == OptionKind::owned ? static_cast<const Input&>(member.usd_per_node) : member.usd_per_node_hour;
  if (known(price) && price.source != nullptr && !price.source->as_of.empty())
    into["price_as_of"] = price.source->as_of;
  if (option.kind != OptionKind::cloud) return;
  if (!option.provider.value.empty()) into["provider"] = option.provider.value;
  if (option.instance.stated) into["instance"] = option.instance.value;
  if (!option.region.value.empty()) into["region"] = option.region.value;
  into["purchase"] = kPurchaseNames.at(static_cast<std::size_t>(option.purchase.get()));
  if (known(option.term_months)) into["term_months"] = number(option.term_months);
  if (option.marketplace.on()) into["marketplace"] = true;
  if (option.machine.instance != nullptr && option.machine.instance->standalone) into["standalone"] = true;
}

Json write_speed(const Catalog& catalog, const Workload& workload, const Option& member, double rate,
                 double accelerators) {
  const Machine& machine = member.machine;
  const Input& factor = member.speed_factor;
  Json speed = numbers({{"tokens_per_s_per_accelerator", rate},
                        {"low", rate * known_or(factor.low / factor, 1)},
                        {"high", rate * known_or(factor.high / factor, 1)}});
  speed["measured"] = !factor.applies;
  speed["evidence"] = factor.applies ? evidence_for(*machine.chip, machine.evidence, member.precision.get())
                                     : "This is your own figure.";
  const bool training = workload.is(WorkloadKind::training);
  const PublishedRun like{
      .accelerator = machine.chip->id,
      .precision = std::string(kPrecisionNames.at(static_cast<std::size_t>(member.precision.get()))),
      .accelerators = accelerators,
      .active_parameters = active_parameters(workload.architecture),
      .length = training ? workload.seq_len : workload.input_len + workload.output_len};
  speed["nearest_runs"] = write_nearest_runs(catalog, training ? catalog.training_runs : catalog.serving_runs, like);
  return speed;
}

Json write_training(const Workload& workload, const Workbench& bench, const Option& member, const Fleet& fleet,
                    const JobPlan& plan) {
  const double rate = steady_rate(member, fleet.speed);
  Json training = write_speed(bench.catalog, workload, member, rate, fleet.nodes * member.accelerators_per_node);
  training.update(numbers({{"sustained_tokens_per_s_per_accelerator", rate * plan.useful_hours / plan.hours},
                           {"mfu", rate / fleet.speed.at_peak},
                           {"checkpoint_gb", fleet.speed.checkpoint_bytes / 1e9}}));
  if (!member.speed_factor.applies) return training;
  const TrainingEstimate* estimate =
      bench.speeds.training(training_job(workload, member), member.machine.node, member.machine.training)
          .on(fleet.nodes);
  write_estimate(*estimate, *member.machine.chip, training);
  return training;
}

Json write_serving(const Workload& workload, const Catalog& catalog, const Option& option, const Fleet& fleet) {
  const bool has_base = fleet.base_nodes > 0;
  const Option& member = has_base ? option.base() : option.burst();
  const Capability& capability = fleet.capability.at(has_base ? 0 : 1);
  Json serving = write_speed(catalog, workload, member, serving_rate(member, capability), capability.replica.chips);
  if (!member.speed_factor.applies) return serving;
  serving["replica"] = write_replica(capability.replica, *member.machine.chip);
  serving["replicas"] = number(std::floor(fleet.nodes / capability.nodes) * capability.replicas);
  serving["fewest_chips"] = number(fewest_chips_for(workload, member));
  return serving;
}

void write_job(const Scenario& scenario, const Workbench& bench, const Comparison& comparison, std::size_t index,
               Json& into) {
  const Option& option = scenario.options[index];
  const Fleet& fleet = comparison.outcomes[index].fleet;
  const Standing& standing = comparison.standings[index];
  if (known(standing.spot_discount_needed)) {
    into["spot"] = numbers({{"discount_needed", standing.spot_discount_needed},
                            {"discount", 1 - option.usd_per_node_hour / option.on_demand_usd_per_node_hour}});
  }
  if (!scenario.workload.is(WorkloadKind::training)) return;
  into["training"] =
      write_training(scenario.workload, bench, pace_setter(option, fleet), fleet, comparison.statements[index].plan);
  if (standing.porting_usd == 0) return;
  into["porting"] = numbers({{"usd", standing.porting_usd}, {"repaid_after_runs", standing.repaid_after_runs}});
  into["porting"]["against"] = id_or_null(scenario, standing.porting_against);
}

void write_standing(const Scenario& scenario, const Workbench& bench, const Comparison& comparison, std::size_t index,
                    Json& into) {
  const Workload& workload = scenario.workload;
  const Option& option = scenario.options[index];
  const Fleet& fleet = comparison.outcomes[index].fleet;
  const Standing& standing = comparison.standings[index];
  const auto downside = [](const Downside& shock) {
    return numbers({{"present_usd", shock.present}, {"loss_usd", shock.loss}});
  };
  into["downside"] = {{"demand_halves", downside(standing.demand_halves)},
                      {"rents_fall", downside(standing.rents_fall)}};
  into["payback_month"] = number(standing.payback_month);
  if (option.kind == OptionKind::api) return;
  into["levelised_usd_per_accelerator_hour"] = number(comparison.statements[index].levelised);
  const Supply base = supply_of(workload, option.base(), fleet.capability[0]);
  const Supply burst = supply_of(workload, option.burst(), fleet.capability[1]);
  Json& levels = into["levels"] = Json::array();
  for (const Level& level : demand_of(workload).levels) {
    const Service service = serve(level.demand, base, fleet.base_nodes, burst);
    levels.push_back(numbers({{"share", level.share},
                              {"demand", level.demand},
                              {"base_nodes", service.base_nodes},
                              {"burst_nodes", service.burst_nodes}}));
  }
  if (workload.is(WorkloadKind::capacity)) {
    into["work_ratio"] = number(work_ratio(option.base(), fleet.capability[0]));
  } else {
    into["serving"] = write_serving(workload, bench.catalog, option, fleet);
  }
}

}  // namespace

Json write_summary(const Scenario& scenario, const Option& option, const Outcome& outcome, const Statement& statement) {
  Json summary = numbers({{"total_usd", outcome.cost.total}, {"present_usd", outcome.cost.present}});
  summary["id"] = option.id;
  summary["kind"] = kOptionKindNames.at(static_cast<std::size_t>(option.kind));
  summary["status"] = kStatusNames.at(static_cast<std::size_t>(outcome.status));
  write_machine(option, summary);
  if (!outcome.ok()) {
    summary["reason"] = outcome.reason;
    if (!outcome.missing.empty()) summary["missing"] = outcome.missing;
    if (known(outcome.ruled_out_present)) summary["ruled_out_present_usd"] = outcome.ruled_out_present;
    return summary;
  }
  const auto put = [&](const char* key, double value) { summary[key] = number(value); };
  const Fleet& fleet = outcome.fleet;
  const auto [low, high] = cost_at_speed_limits(scenario, option, outcome);
  put("low_usd", low);
  put("high_usd", high);
  put("nodes", fleet.nodes);
  put("accelerators", known_or(fleet.base_nodes * option.base().accelerators_per_node +
                                   (fleet.nodes - fleet.base_nodes) * option.burst().accelerators_per_node,
                               0));
  if (option.hybrid()) put("base_nodes", fleet.base_nodes);
  if (outcome.conditional) {
    summary["conditional"] = true;
    summary["reason"] = condition_of(option, outcome, statement);
  }
  if (scenario.workload.job()) {
    const JobPlan& plan = statement.plan;
    put("hours", plan.hours);
    put("days", plan.elapsed_hours / kHoursPerDay);
    put("goodput", plan.goodput.share);
    if (fleet.booked_hours > 0) put("booked_days", fleet.booked_hours / kHoursPerDay);
    if (plan.goodput.interval != kUnlimited) put("checkpoint_interval_minutes", plan.goodput.interval);
  } else {
    put("monthly_usd", statement.monthly);
    if (statement.token_prices) summary["token_prices"] = write_token_prices(statement.token_prices);
  }
  return summary;
}

Json write_lines(const Statement& statement) {
  Json lines = Json::array();
  for (const Line& line : statement.lines) {
    Json written = numbers({{"quantity", line.quantity}, {"rate_usd", line.rate}, {"amount_usd", line.amount()}});
    written["id"] = line.id;
    written["label"] = line.label;
    written["category"] = name_of(line.category);
    written["unit"] = kUnitNames.at(static_cast<std::size_t>(line.unit));
    written["capital"] = line.capital;
    write_source(line.source, written);
    lines.push_back(std::move(written));
  }
  return lines;
}

void write_details(const Scenario& scenario, const Workbench& bench, const Comparison& comparison, std::size_t index,
                   Json& into) {
  const Option& option = scenario.options[index];
  const Outcome& outcome = comparison.outcomes[index];
  const Statement& statement = comparison.statements[index];
  const double total = outcome.cost.total;
  const bool machines = option.kind != OptionKind::api;
  into["notes"] = notes_on(scenario.workload, option, outcome, statement);
  into["cash_flow_usd"] = number_list(statement.cash_flow);
  into["cumulative_usd"] = number_list(statement.cumulative);
  const double peak_cash = *std::max_element(statement.cumulative.begin(), statement.cumulative.end());
  into.update(numbers({{"capital_usd", statement.capital},
                       {"operating_usd", total - statement.capital},
                       {"peak_cash_usd", std::max(peak_cash, statement.upfront)},
                       {"upfront_usd", statement.upfront},
                       {"committed_usd", statement.committed},
                       {"energy_kwh", machines ? statement.meters.kwh : kUnknown},
                       {"co2e_kg", machines ? statement.meters.kg_co2e : kUnknown}}));
  Json& by_category = into["by_category"] = Json::object();
  for (const Line& line : statement.lines)
    by_category[name_of(line.category)] = by_category.value(name_of(line.category), 0.0) + line.amount();
  if (machines) {
    into["rates"] = numbers({{"sticker_usd", hourly_rate(option, outcome.fleet.nodes) / option.accelerators_per_node},
                             {"all_in_usd", total / statement.meters.paid_accelerator_hours},
                             {"useful_usd", total / statement.useful_accelerator_hours}});
  }
  (scenario.workload.job() ? write_job : write_standing)(scenario, bench, comparison, index, into);
}

}  // namespace flopcost

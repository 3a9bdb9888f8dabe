#include "analysis/evaluate.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/size_job.hpp"
#include "analysis/size_standing.hpp"
#include "base/text.hpp"
#include "scenario/paths.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// Beyond this a figure is no answer, only the sign of a job that never ends.
constexpr double kMostUsd = 1e18;

std::string why_missing(const Option& option, const Field& field) {
  const std::string& chip = option.machine.chip != nullptr ? option.machine.chip->name : option.id;
  if (field.key == "usd_per_node_hour" && option.machine.instance != nullptr) {
    const std::string region = option.region.value == "any" ? "" : " in " + option.region.value;
    return join(
        {"The catalogue has no price for ", option.instance.value, region, " bought this way. Give an hourly price."});
  }
  if (field.key == "usd_per_node") return join({"The catalogue has no server price for ", chip, ". Give one."});
  if (field.key == "tokens_per_s_per_accelerator" || field.key == "work_ratio") {
    return join({"Speed cannot be estimated for ", chip, " here. Give a measured figure."});
  }
  return join({"It needs a value for \"", field.label, "\"."});
}

Outcome find_gap(const Scenario& scenario, const Option& option, const Catalog& catalog) {
  const auto gap_in = [&](const Option& owner) {
    const Field* field = missing_input(scenario, owner, catalog);
    if (field == nullptr) return Outcome{};
    return Outcome{
        .status = Status::incomplete, .reason = why_missing(owner, *field), .missing = path_of(*field, &owner)};
  };
  for (const Option& part : option.parts) {
    if (Outcome gap = gap_in(part); !gap.ok()) return gap;
  }
  return gap_in(option);
}

std::string broken_constraint(const Constraints& constraints, const Option& member) {
  if (constraints.on_site.on() && member.kind != OptionKind::owned) return "Ruled out: the data must stay on site.";
  if (constraints.no_interruptions.on() && member.rents(Purchase::spot))
    return "Ruled out: spot nodes can be interrupted.";
  if (constraints.needs_cuda.on() && member.machine.chip != nullptr && member.machine.chip->software != "cuda") {
    return join({"Ruled out: ", member.machine.chip->name, " does not run CUDA."});
  }
  const std::string& wanted = constraints.region.value;
  if (!constraints.region.stated || member.kind == OptionKind::owned) return "";
  if (same_name(member.region.value, wanted) || same_name(member.machine.area, wanted)) return "";
  const bool placed = !member.region.value.empty() && member.region.value != "any";
  return join({"Ruled out: the data must stay in ", wanted, ", and this ", placed ? "is in " : "names no region",
               placed ? member.region.value : "", "."});
}

bool rests_on_a_condition(const Workload& workload, const Option& member) {
  const Offer* offer = member.machine.offer;
  if (offer != nullptr && offer->floor && !member.usd_per_node_hour.stated) return true;
  return workload.job() && member.utilization.applies && !member.utilization.stated;
}

bool same_cost(double a, double b) { return std::abs(a - b) <= 1e-9 * std::abs(a); }

}  // namespace

Outcome infeasible(std::string reason) { return {.status = Status::infeasible, .reason = std::move(reason)}; }

Outcome evaluate_option(const Scenario& scenario, const Option& option, const Workbench& bench, Shock shock) {
  bench.speeds.trim();
  Outcome outcome = find_gap(scenario, option, bench.catalog);
  const bool complete = outcome.ok();
  if (complete)
    outcome = scenario.workload.job() ? size_job(scenario, option, bench.speeds)
                                      : size_standing(scenario, option, bench.speeds, shock);
  if (outcome.ok() && !known(outcome.cost.present)) {
    outcome = {.status = Status::incomplete, .reason = "One of its prices is not known. Give each rate that is empty."};
  } else if (outcome.ok() && !(std::abs(outcome.cost.total) < kMostUsd)) {
    outcome = infeasible("Its cost is beyond all reckoning. Check the size of the work and the rate of interruptions.");
  }
  for (const Option& member : option.members()) {
    if (option.hybrid() && outcome.ok() && nodes_of(option, member, outcome.fleet) == 0) continue;
    outcome.conditional = outcome.ok() && (outcome.conditional || rests_on_a_condition(scenario.workload, member));
    std::string broken = broken_constraint(scenario.constraints, member);
    if (broken.empty() || !complete) continue;
    Outcome ruled_out = infeasible(std::move(broken));
    if (outcome.can_win()) ruled_out.ruled_out_present = outcome.cost.present;
    return ruled_out;
  }
  return outcome;
}

std::vector<Outcome> evaluate(const Scenario& scenario, const Workbench& bench, Shock shock) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(scenario.options.size());
  for (const Option& option : scenario.options) outcomes.push_back(evaluate_option(scenario, option, bench, shock));
  return outcomes;
}

Cost price_fleet(const Scenario& scenario, const Option& option, const Fleet& fleet, Shock shock) {
  const Workload& workload = scenario.workload;
  Ledger ledger(scenario.finance.discount_rate);
  if (workload.job()) {
    price_job(workload, option, fleet, plan_for(workload, option, fleet), ledger);
  } else {
    price_standing(workload, option, fleet, demand_of(workload, shock.demand),
                   {scenario.finance.rent_change_per_year, shock.rent, true}, ledger);
  }
  return {ledger.total(), ledger.present()};
}

std::vector<std::size_t> standings(const Scenario& scenario, std::span<const Outcome> outcomes) {
  const auto has_twin = [&](std::size_t hybrid) {
    for (std::size_t other = 0; other < outcomes.size(); ++other) {
      const bool alike = outcomes[other].ok() && outcomes[other].conditional == outcomes[hybrid].conditional;
      if (alike && !scenario.options[other].hybrid() &&
          same_cost(outcomes[other].cost.present, outcomes[hybrid].cost.present))
        return true;
    }
    return false;
  };
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].ok() && !(scenario.options[i].hybrid() && has_twin(i))) order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(outcomes[a].conditional, outcomes[a].cost.present) <
           std::pair(outcomes[b].conditional, outcomes[b].cost.present);
  });
  return order;
}

int cheapest(const Scenario& scenario, std::span<const Outcome> outcomes) {
  const std::vector<std::size_t> order = standings(scenario, outcomes);
  return !order.empty() && outcomes[order[0]].can_win() ? static_cast<int>(order[0]) : -1;
}

}  // namespace flopcost

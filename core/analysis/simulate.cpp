#include "analysis/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/size_job.hpp"
#include "analysis/uncertainty.hpp"
#include "base/random.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// A scenario whose uncertain inputs can be set to any draw.
class World {
 public:
  World(const Scenario& resolved, const Catalog& catalog) : scenario_(resolved), catalog_(catalog) {
    for (const UncertainGroup& group : uncertainties(scenario_, catalog, false)) {
      Unknown& unknown = unknowns_.emplace_back(Unknown{RandomStream(scenario_.seed, group.name), {}});
      for (const Uncertain& uncertain : group.inputs) {
        unknown.inputs.emplace_back(uncertain, &uncertain.address.input(scenario_));
        moves_layouts_ = moves_layouts_ || uncertain.address.field->moves_layout;
      }
    }
  }

  /// False if the inputs that were drawn contradict one another.
  bool draw(int index) {
    set_inputs(index);
    if (!moves_layouts_) return true;
    // Shapes and architectures are worked out on resolving, which also puts back the defaults that were just drawn.
    for (const Unknown& unknown : unknowns_) {
      for (const auto& [uncertain, input] : unknown.inputs) {
        if (uncertain.address.field->moves_layout) input->state(input->value);
      }
    }
    Faults faults;
    resolve(scenario_, catalog_, faults);
    set_inputs(index);
    return !faults.any();
  }

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] bool moves_layouts() const { return moves_layouts_; }

 private:
  struct Unknown {
    RandomStream stream;
    std::vector<std::pair<Uncertain, Input*>> inputs;
  };

  void set_inputs(int index) {
    for (const Unknown& unknown : unknowns_) {
      const double share = unknown.stream.uniform(static_cast<std::uint64_t>(index));
      const double normal = normal_quantile(share);
      for (const auto& [uncertain, input] : unknown.inputs) input->value = uncertain.at(share, normal);
    }
  }

  Scenario scenario_;
  const Catalog& catalog_;
  std::vector<Unknown> unknowns_;
  bool moves_layouts_ = false;
};

/// The same machines, at the speed that they reach on the work that was drawn.
Fleet refit(const Workload& workload, const Option& option, Fleet fleet, Speeds& speeds) {
  speeds.trim();
  if (workload.job()) {
    if (!option.hybrid()) fleet.nodes = known_or(option.nodes, fleet.nodes);
    fleet.speed = job_speed(workload, pace_setter(option, fleet), fleet.nodes, speeds);
    return fleet;
  }
  if (option.kind == OptionKind::api) return fleet;
  if (!option.base().by_the_hour()) fleet.base_nodes = known_or(option.base().nodes, fleet.base_nodes);
  for (std::size_t part = 0; part < 2; ++part) {
    Capability& kept = fleet.capability.at(part);
    const std::vector<Capability> ways = capabilities(workload, part == 0 ? option.base() : option.burst(), speeds);
    const auto way = std::find_if(ways.begin(), ways.end(),
                                  [&](const Capability& w) { return w.replica.chips >= kept.replica.chips; });
    kept = way != ways.end() ? *way : !ways.empty() ? ways.back() : Capability{};
  }
  return fleet;
}

double percentile(std::vector<double>& costs, double share) {
  const auto nth =
      costs.begin() + static_cast<std::ptrdiff_t>(std::round(share * static_cast<double>(costs.size() - 1)));
  std::nth_element(costs.begin(), nth, costs.end());
  return *nth;
}

/// A tie is shared.
void credit_winners(const std::vector<std::size_t>& rivals, const std::vector<std::vector<double>>& costs,
                    std::vector<Odds>& odds) {
  double lowest = kUnlimited;
  for (const std::size_t i : rivals) lowest = std::min(lowest, costs[i].back());
  const auto wins = [&](std::size_t i) { return costs[i].back() == lowest && lowest != kUnlimited; };
  const auto winners = static_cast<double>(std::count_if(rivals.begin(), rivals.end(), wins));
  for (const std::size_t i : rivals) odds[i].chance_cheapest += wins(i) ? 1 / winners : 0;
}

}  // namespace

Simulation simulate(const Scenario& scenario, const Workbench& bench, int draws) {
  const std::vector<Outcome> outcomes = evaluate(scenario, bench);
  std::vector<std::size_t> rivals = standings(scenario, outcomes);
  std::erase_if(rivals, [&](std::size_t i) { return outcomes[i].conditional; });
  Simulation simulation{.leader = cheapest(scenario, outcomes), .options = std::vector<Odds>(outcomes.size())};
  std::vector<std::vector<double>> costs(outcomes.size());
  std::vector<double> late(outcomes.size());

  World world(scenario, bench.catalog);
  const Workload& workload = world.scenario().workload;
  for (int index = 0; index < draws; ++index) {
    const bool possible = world.draw(index);
    const Demand demand = workload.job() || !possible ? Demand{} : demand_of(workload);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!outcomes[i].ok()) continue;
      // A draw in which the option cannot do the work counts as dearer than any other, and as late.
      double& cost = costs[i].emplace_back(kUnlimited);
      const Option& option = world.scenario().options[i];
      if (!possible) continue;
      std::optional<Fleet> refitted;
      if (world.moves_layouts()) refitted = refit(workload, option, outcomes[i].fleet, bench.speeds);
      const Fleet& fleet = refitted ? *refitted : outcomes[i].fleet;
      Ledger ledger(world.scenario().finance.discount_rate);
      if (workload.job()) {
        const JobPlan plan = plan_for(workload, option, fleet);
        late[i] += known(plan.hours) && meets_deadline(workload, option, plan) ? 0 : 1;
        price_job(workload, option, fleet, plan, ledger);
      } else {
        price_standing(workload, option, fleet, demand, {world.scenario().finance.rent_change_per_year}, ledger);
      }
      cost = known_or(ledger.present(), kUnlimited);
    }
    credit_winners(rivals, costs, simulation.options);
  }

  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i].ok()) continue;
    Odds& odds = simulation.options[i];
    odds = {percentile(costs[i], 0.1), percentile(costs[i], 0.5), percentile(costs[i], 0.9),
            odds.chance_cheapest / draws, known(workload.deadline_days) ? late[i] / draws : kUnknown};
  }
  simulation.too_close = rivals.size() > 1 && simulation.options[rivals[0]].chance_cheapest < kClearWin;
  return simulation;
}

}  // namespace flopcost

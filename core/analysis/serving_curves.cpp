#include "analysis/serving_curves.hpp"

#include "analysis/what_if.hpp"

namespace flopcost {
namespace {

std::vector<std::vector<ServingPoint>> curves_over(const Scenario& scenario, const Workbench& bench,
                                                   std::string_view key, std::initializer_list<double> values) {
  std::vector<std::vector<ServingPoint>> curves(scenario.options.size());
  WhatIf changed(scenario, bench);
  for (const double value : values) {
    changed.state(Address{find_field(Scope::workload, key)}, value);
    // The same tokens a second throughout: as many requests of a million tokens would be another business.
    const Workload& now = changed.scenario().workload;
    const Workload& was = scenario.workload;
    changed.state(Address{find_field(Scope::workload, "requests_per_second")},
                  was.requests_per_second * (was.input_len + was.output_len) / (now.input_len + now.output_len));
    for (std::size_t i = 0; i < curves.size(); ++i) {
      const Option& option = changed.scenario().options[i];
      ServingPoint& point = curves[i].emplace_back(ServingPoint{.value = value});
      // A measured rate holds only for the lengths and the latency that it was measured at.
      if (option.base().tokens_per_s_per_accelerator.stated) continue;
      point.fewest_chips = fewest_chips_for(changed.scenario().workload, option.base());
      const Outcome outcome = changed.outcome(i);
      if (!outcome.ok()) continue;
      point.prices = draw_up(changed.scenario(), option, outcome).token_prices;
      if (option.kind != OptionKind::api) point.ttft_ms = outcome.fleet.capability[0].replica.ttft_ms;
    }
  }
  return curves;
}

}  // namespace

double fewest_chips_for(const Workload& workload, const Option& member) {
  if (!member.speed_factor.applies || !can_estimate(*member.machine.chip)) return kUnknown;
  const int chips = fewest_chips(serving_job(workload, member), member.machine.node, most_nodes_in_replica(member),
                                 member.machine.serving);
  return chips > 0 ? chips : kUnknown;
}

std::vector<std::vector<ServingPoint>> cost_by_context(const Scenario& scenario, const Workbench& bench) {
  Scenario unhurried = scenario;
  unhurried.workload.ttft_ms = {};
  unhurried.workload.tpot_ms = {};
  return curves_over(unhurried, bench, "input_len", {1e3, 2e3, 4e3, 8e3, 16e3, 32e3, 64e3, 128e3, 256e3, 512e3, 1e6});
}

std::vector<std::vector<ServingPoint>> cost_by_latency(const Scenario& scenario, const Workbench& bench) {
  return curves_over(scenario, bench, "tpot_ms", {5, 7, 10, 14, 20, 28, 40, 50, 70, 100, 140, 200});
}

}  // namespace flopcost

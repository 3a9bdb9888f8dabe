#include "explore/serving_curves.hpp"

#include "explore/what_if.hpp"
#include "plan/capability.hpp"

namespace flopcost {
namespace {

std::vector<std::vector<ServingPoint>> curves_over(const Scenario& scenario, Editor editor, const Workspace& workspace,
                                                   std::string_view key, std::initializer_list<double> values) {
  std::vector<std::vector<ServingPoint>> curves(scenario.options.size());
  const Inference& was = *scenario.workload.as<Inference>();
  for (const double value : values) {
    editor.set(workload_input(key), value);
    // The same tokens a second throughout: as many requests of a million tokens would be another business.
    const double prompt = key == "input_len" ? value : was.input_len.value;
    editor.set(workload_input("requests_per_second"),
               was.requests_per_second * (was.input_len + was.output_len) / (prompt + was.output_len));
    const Scenario* changed = editor.scenario();
    for (std::size_t i = 0; i < curves.size(); ++i) {
      ServingPoint& point = curves[i].emplace_back(ServingPoint{.value = value});
      if (changed == nullptr) continue;
      const Option& option = changed->options[i];
      if (option.is<Planned>()) continue;
      const bool hosted = !option.is<Api>();
      // A measured rate holds only for the lengths and the latency that it was measured at.
      if (hosted && !option.base().speed.estimated()) continue;
      if (hosted) point.fewest_chips = fewest_chips_for(changed->workload, option.base());
      const Outcome outcome = evaluate_option(*changed, option, workspace);
      if (!outcome.ok()) continue;
      point.prices = std::get<OngoingFigures>(build_statement(*changed, option, outcome.fleet).work).token_prices;
      if (hosted) point.ttft_ms = outcome.fleet.ongoing().base.replica.ttft_ms;
    }
  }
  return curves;
}

}  // namespace

std::vector<std::vector<ServingPoint>> cost_by_context(const Scenario& scenario, const Workspace& workspace) {
  Editor unhurried(scenario, workspace.catalog);
  unhurried.set(workload_input("ttft_ms"), kUnknown);
  unhurried.set(workload_input("tpot_ms"), kUnknown);
  return curves_over(scenario, std::move(unhurried), workspace, "input_len",
                     {1e3, 2e3, 4e3, 8e3, 16e3, 32e3, 64e3, 128e3, 256e3, 512e3, 1e6});
}

std::vector<std::vector<ServingPoint>> cost_by_latency(const Scenario& scenario, const Workspace& workspace) {
  return curves_over(scenario, {scenario, workspace.catalog}, workspace, "tpot_ms",
                     {5, 7, 10, 14, 20, 28, 40, 50, 70, 100, 140, 200});
}

}  // namespace flopcost

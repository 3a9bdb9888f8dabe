#include "analysis/chosen.hpp"

#include "cost/owned.hpp"

namespace flopcost {

double effective_value(const Scenario& scenario, const Address& address, std::span<const Outcome> outcomes) {
  const Input& input = address.input(scenario);
  if (known(input) || address.option < 0) return input;
  const auto index = static_cast<std::size_t>(address.option);
  if (!outcomes[index].ok()) return kUnknown;
  const Workload& workload = scenario.workload;
  const Option& member = *address.option_in(scenario);
  const Fleet& fleet = outcomes[index].fleet;
  const Capability& capability = fleet.capability.at(address.part == 1 ? 1 : 0);
  const double nodes = nodes_of(scenario.options[index], member, fleet);

  if (&input == &member.nodes) return nodes;
  if (&input == &member.fabric_usd_per_node) return fabric_rate(member, nodes);
  if (&input == &member.staff) return staff_for(member, nodes);
  if (&input == &member.work_ratio) return work_ratio(member, capability);
  if (&input == &member.mfu) return steady_rate(member, fleet.speed) / fleet.speed.at_peak;
  if (&input == &member.checkpoint_minutes)
    return plan_for(workload, scenario.options[index], fleet).checkpoint_minutes;
  if (&input != &member.tokens_per_s_per_accelerator) return kUnknown;
  return workload.job() ? steady_rate(member, fleet.speed) : serving_rate(member, capability);
}

}  // namespace flopcost

#include "decide/chosen.hpp"

#include "plan/capability.hpp"
#include "plan/job.hpp"
#include "plan/order_book.hpp"

namespace flopcost {

double effective_value(const Scenario& scenario, const Address& address, std::span<const Outcome> outcomes) {
  const Input& input = address.input(scenario);
  const Chosen chosen = address.field->chosen;
  if (chosen == Chosen::nothing || (known(input) && chosen != Chosen::hourly_price)) return input.value;
  const Outcome& outcome = outcomes[static_cast<std::size_t>(address.option)];
  if (!outcome.ok()) return input.value;
  const Owner owner = address.owner(scenario);
  const Fleet& fleet = outcome.fleet;
  if (owner.source == nullptr) return fleet.nodes;
  const Source& source = *owner.source;
  const double nodes = fleet.nodes_of(*owner.option, source);
  if (fleet.orders != nullptr && (chosen == Chosen::nodes || chosen == Chosen::speed)) {
    const Ability& ability = fleet.orders->abilities->of[0][static_cast<std::size_t>(&source - &owner.option->base())];
    const bool one_speed = chosen == Chosen::speed && !scenario.workload.is<Portfolio>() && !ability.obstacle;
    return one_speed ? chip_rate(source, ability.way) : kUnknown;
  }
  switch (chosen) {
    case Chosen::nodes:
      return nodes;
    case Chosen::hourly_price:
      return hourly_rate(*source.as<Rental>(), nodes).value;
    case Chosen::fabric:
      return fabric_rate(source, nodes).value;
    case Chosen::staff:
      return staff_for(source, nodes);
    case Chosen::checkpoint:
      return job_time(scenario.workload, *owner.option, fleet).checkpoint.value();
    case Chosen::mfu:
      return steady_rate(source, fleet.job()) / fleet.job().at_peak;
    case Chosen::speed:
      if (scenario.workload.is<Job>()) return steady_rate(source, fleet.job());
      return chip_rate(source, address.part == 1 ? fleet.ongoing().burst : fleet.ongoing().base);
    case Chosen::nothing:
      break;
  }
  return input.value;
}

}  // namespace flopcost

#include "analysis/size_standing.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/supply.hpp"
#include "base/text.hpp"

namespace flopcost {
namespace {

/// Up to this many sizes of base are each priced. A larger range is narrowed in passes of this many.
constexpr double kBasesInAPass = 512;
constexpr double kMostNodesNeeded = 1e9;

class StandingSizer {
 public:
  StandingSizer(const Scenario& scenario, Speeds& speeds, Shock shock)
      : scenario_(scenario),
        workload_(scenario.workload),
        speeds_(speeds),
        demand_(demand_of(workload_, shock.demand)),
        rents_{scenario.finance.rent_change_per_year, shock.rent} {}

  Outcome size(const Option& option) {
    if (option.kind == OptionKind::api) return priced(option, {});
    return option.hybrid() ? size_hybrid(option) : size_member(option, true);
  }

 private:
  [[nodiscard]] Outcome priced(const Option& option, const Fleet& fleet) const {
    Ledger ledger(scenario_.finance.discount_rate);
    price_standing(workload_, option, fleet, demand_, rents_, ledger);
    return {.fleet = fleet, .cost = {ledger.total(), ledger.present()}};
  }

  [[nodiscard]] std::string why_incapable(const Option& member) const {
    if (workload_.is(WorkloadKind::capacity)) return "The reference model does not fit on it. Give its work per chip.";
    const Machine& machine = member.machine;
    if (fewest_chips(serving_job(workload_, member), machine.node, most_nodes_in_replica(member), machine.serving) ==
        0) {
      return "The model and one request's context do not fit in the memory of any replica.";
    }
    return "No layout on this hardware meets the latency targets.";
  }

  [[nodiscard]] std::string arrives_too_late(const Option& member) const {
    return member.lead_months >= demand_.end ? join({"The hardware takes ", count_of(member.lead_months, "month"),
                                                     " to arrive, which is the whole period."})
                                             : "";
  }

  /// As the whole option if `alone`; otherwise only to find its best capability.
  Outcome size_member(const Option& member, bool alone) {
    const std::vector<Capability> ways = capabilities(workload_, member, speeds_);
    if (ways.empty()) return infeasible(why_incapable(member));
    if (std::string late = arrives_too_late(member); alone && !late.empty()) return infeasible(late);
    Outcome best = infeasible("");
    for (const Capability& way : ways) {
      const double needed = supply_of(workload_, member, way).nodes_for(demand_.peak());
      const bool stated = alone && member.nodes.stated;
      const double nodes = stated && !member.by_the_hour()
                               ? member.nodes.value
                               : std::max(needed, member.by_the_hour() ? 0 : fewest_nodes(member));
      std::string fault = alone ? supply_fault(member, nodes, stated) : "";
      if (!(needed <= kMostNodesNeeded)) fault = "It would take more nodes than exist.";
      if (stated && member.nodes < needed)
        fault = join({"The peak needs ", count_of(needed, "node"), ", and it has ", spell(member.nodes), "."});
      if (fault.empty()) {
        Outcome outcome =
            priced(member, {.nodes = nodes, .base_nodes = member.by_the_hour() ? 0 : nodes, .capability = {way, way}});
        if (!best.ok() || outcome.cost.present < best.cost.present) best = std::move(outcome);
      } else if (!best.ok()) {
        best.reason = std::move(fault);
      }
    }
    return best;
  }

  [[nodiscard]] Outcome with_base(const Option& hybrid, Fleet fleet, double base_nodes) const {
    fleet.base_nodes = base_nodes;
    const Split split = split_for(workload_, hybrid, fleet, demand_);
    const double burst_nodes = split.burst.nodes;
    fleet.nodes = base_nodes + burst_nodes;
    std::string fault = burst_nodes > 0 ? supply_fault(hybrid.burst(), burst_nodes, false) : "";
    if (burst_nodes > hybrid.burst().nodes) fault = join({"The peak needs ", count_of(burst_nodes, "burst node"), "."});
    if (base_nodes > 0 && fault.empty()) fault = arrives_too_late(hybrid.base());
    if (base_nodes > 0 && fault.empty()) fault = supply_fault(hybrid.base(), base_nodes, hybrid.base().nodes.stated);
    if (!fault.empty()) return infeasible(std::move(fault));
    Ledger ledger(scenario_.finance.discount_rate);
    price_hybrid(workload_, hybrid, split, demand_.end, rents_, ledger);
    return {.fleet = fleet, .cost = {ledger.total(), ledger.present()}};
  }

  Outcome size_hybrid(const Option& hybrid) {
    const Option& base = hybrid.base();
    Outcome own = size_member(base, false);
    if (!own.ok()) return own;
    Outcome rented = size_member(hybrid.burst(), false);
    if (!rented.ok()) return rented;
    const Fleet fleet{.capability = {own.fleet.capability[0], rented.fleet.capability[0]}};
    if (base.nodes.stated) return with_base(hybrid, fleet, base.nodes);

    const double unit = fleet.capability[0].nodes;
    const double most = std::floor(std::min(own.fleet.nodes, most_nodes(base)) / unit);
    Outcome best = with_base(hybrid, fleet, 0);
    const auto consider = [&](double units) {
      Outcome outcome = with_base(hybrid, fleet, units * unit);
      if (outcome.ok() && (!best.ok() || outcome.cost.present < best.cost.present)) best = std::move(outcome);
    };
    for (double from = 1, to = most; from <= to;) {
      const double stride = std::ceil((to - from + 1) / kBasesInAPass);
      for (int step = 0; from + step * stride < to; ++step) consider(from + step * stride);
      consider(to);
      if (stride == 1) break;
      from = std::max(1.0, best.fleet.base_nodes / unit - stride);
      to = std::min(most, best.fleet.base_nodes / unit + stride);
    }
    return best;
  }

  const Scenario& scenario_;
  const Workload& workload_;
  Speeds& speeds_;
  Demand demand_;
  Rents rents_;
};

}  // namespace

Outcome size_standing(const Scenario& scenario, const Option& option, Speeds& speeds, Shock shock) {
  return StandingSizer(scenario, speeds, shock).size(option);
}

}  // namespace flopcost

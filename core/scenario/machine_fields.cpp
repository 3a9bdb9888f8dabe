#include <algorithm>

#include "catalog/limits.hpp"
#include "scenario/field.hpp"

namespace flopcost {
namespace {

using O = Option;
using C = const Context&;

Input node_size(C c) {
  const Machine& machine = c.option->machine;
  return machine.instance != nullptr ? derived(machine.instance->accelerators) : plainly(8);
}

Input network(C c) {
  const Machine& machine = c.option->machine;
  if (machine.instance != nullptr && known(machine.instance->network_gbps))
    return derived(machine.instance->network_gbps);
  const double usual_per_chip = machine.chip->network_gbps / known_or(machine.chip->per_node, 8);
  return plainly(known_or(usual_per_chip, c.assumed("network_gbps_per_chip", 100)) * c.option->accelerators_per_node);
}

Input supply(C c) {
  const Instance* instance = c.option->machine.instance;
  if (c.workload().is(WorkloadKind::training) && instance != nullptr && instance->standalone) return derived(1);
  if (c.option->rents(Purchase::capacity_block)) {
    if (const Figure* limit = c.own_service("block_fleet_nodes")) return input_from(limit);
  }
  if (!c.workload().is(WorkloadKind::training)) return {};
  return plainly(
      std::floor(c.assumed("largest_cluster", 131'072) / std::max(8.0, c.option->accelerators_per_node.value)));
}

}  // namespace

void add_machine_fields(FieldTable& t) {
  t.group("Machine", kJobs | kStanding, kCloud);
  t.add(at<&O::label>(), "label", "Name", "What to call this option.")
      .on(kEveryOption)
      .empty("made from its chip and seller");
  t.add(at<&O::provider>(), "provider", "Provider", "Needed only where two providers use one instance name.");
  t.add(at<&O::instance>(), "instance", "Instance",
        "The machine type. For a quote, name an accelerator and a price instead.");
  t.add(at<&O::region>(), "region", "Region",
        "Left out: us-east-1 if it is offered there, or else the cheapest region.");
  t.add(at<&O::purchase>(), "purchase", "Purchase option",
        "On demand and spot are paid by the hour, and spot can be taken back. A commitment is paid for its whole term; "
        "a capacity block is a booking paid in advance.")
      .choice(kPurchaseNames)
      .starts(0);
  t.add(at<&O::term_months>(), "term_months", "Term", "How long the commitment runs.")
      .on(kCommitment)
      .whole("months", 1, kMostMonths)
      .usual(6, 36)
      .starts(12);
  t.add(at<&O::flexible>(), "flexible", "Flexible plan", "The dearer plan, which can move between instance families.")
      .on(kCommitment)
      .flag()
      .from(
          [](C c) { return derived(c.option->machine.offer != nullptr && c.option->machine.offer->flexible ? 1 : 0); });
  t.add(at<&O::marketplace>(), "marketplace", "Marketplace offer", "Machines that third parties host.")
      .flag()
      .when([](C c) { return c.option->machine.offer != nullptr && c.option->machine.offer->marketplace; })
      .starts(1);

  t.group("Machine");
  t.add(at<&O::accelerator>(), "accelerator", "Chip", "The accelerator in each node.").when([](C c) {
    return !c.option->instance.stated;
  });
  t.add(at<&O::accelerators_per_node>(), "accelerators_per_node", "Accelerators in a node",
        "A node is one server or instance.")
      .whole("accelerators", 1, kMostChipsInNode)
      .usual(1, 72)
      .from(node_size)
      .relayout();
  t.add(at<&O::network_gbps>(), "network_gbps", "Network", "Each node's bandwidth to the others.")
      .in(kTraining | kStanding)
      .number("Gbit/s", 0.1, 1e7)
      .usual(100, 6400)
      .from(network)
      .relayout();
  t.add(at<&O::nodes>(), "nodes", "Nodes", "The size of the fleet.")
      .on(kMachines | kHybrid)
      .whole("nodes", 0, kMostNodes)
      .usual(1, 128)
      .empty("chosen for you")
      .relayout()
      .when([](C c) { return !c.option->hybrid() || c.workload().job(); })
      .required([](C c) {
        return c.option->already_owned.on() ||
               (c.workload().is(WorkloadKind::run) && !c.option->id.empty() && !c.option->burst().nodes.stated);
      });
  t.add(at<&O::max_nodes>(), "max_nodes", "Most nodes on offer", "The largest fleet that you could get.")
      .whole("nodes", 1, kMostNodes)
      .usual(1, 1024)
      .from(supply)
      .empty("no limit");
  t.add(at<&O::utilization>(), "utilization", "Kept busy",
        "The share of its life or term that all your work keeps it busy. The job pays its share of the idle time too.")
      .in(kJobs)
      .on(kOwned | kCommitment)
      .share(0.001, 1)
      .usual(0.05, 1)
      .when([](C c) { return !c.option->already_owned.on(); })
      .typical(0.52, 1)
      .uncertain(0.65, 1.35)
      .doubted(0.25)
      .drives();
}

}  // namespace flopcost

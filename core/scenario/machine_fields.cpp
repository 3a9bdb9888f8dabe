#include <algorithm>

#include "catalog/limits.hpp"
#include "scenario/field.hpp"

namespace flopcost {
namespace {

using C = const Context&;

Number listed_or_eight(C c) {
  return c.source().listing() != nullptr ? derived(c.source().listing()->accelerators) : constant(8);
}

/// A quote that names only a chip has that chip's usual node.
Number node_size(C c) {
  const bool quote = c.has<Rental>() && c.source().listing() == nullptr && known(c.source().chip().per_node);
  return quote ? derived(c.source().chip().per_node) : listed_or_eight(c);
}

Number network(C c) {
  const Instance* listing = c.source().listing();
  if (listing != nullptr && known(listing->network_gbps)) return derived(listing->network_gbps);
  const double usual_per_chip = c.source().chip().network_gbps / known_or(c.source().chip().per_node, 8);
  return constant(known_or(usual_per_chip, c.assumed("network_gbps_per_chip", 100)) *
                  c.get<Node>().accelerators_per_node);
}

bool already_owned(C c) { return c.has<Owned>() && c.get<Owned>().already_owned.on(); }

/// A run names no work to size a fleet by.
bool needs_nodes(C c) {
  return already_owned(c) || (c.has<Run>() && !c.owner.is_part() && !c.owner.option->burst().nodes.stated);
}

Number supply(C c) {
  const Instance* instance = c.source().listing();
  if (c.has<Training>() && instance != nullptr && instance->standalone) return derived(1);
  if (c.has<Block>()) {
    if (const Figure* limit = c.own_service("block_fleet_nodes")) return input_from(limit);
  }
  if (!c.has<Training>()) return {};
  return constant(
      std::floor(c.assumed("largest_cluster", 131'072) / std::max(8.0, c.get<Node>().accelerators_per_node.value)));
}

}  // namespace

void add_machine_fields(FieldTable& t) {
  t.group("Machine");
  t.add(at<&OptionBase::label>(), "label", "Name", "What to call this option.")
      .empty_means("made from its chip and seller");
  t.add(at<&OptionBase::suggested>(), "suggested", "From the shortlist", "The next shortlist replaces it.")
      .flag()
      .when([](C c) { return !c.owner.is_part(); })
      .defaults_to(0);
  t.add(
      at<&Seller::provider>(), "provider", "Provider",
      "The seller of a quote. It is needed where two providers use one instance name, and for an API's listed prices.");
  t.add(at<&Source::quoted_on>(), "quoted_on", "Date of the quote",
        "Such as 2026-12-01, or \"undated\". It marks a seller's quote, from which no other option takes a price.")
      .empty_means("not a quote");
  t.add(at<&Rental::instance>(), "instance", "Instance",
        "The machine type. For a quote, name an accelerator and a price instead.");
  t.add(at<&Rental::region>(), "region", "Region",
        "Left out: us-east-1 if it is offered there, or else the cheapest region.");
  t.add(at<&Rental::purchase>(), "purchase", "Purchase option",
        "On demand and spot are paid by the hour, and spot can be taken back. A commitment is paid for its whole term; "
        "a capacity block is a booking paid in advance.")
      .choice(kPurchaseNames)
      .changes_offer()
      .defaults_to(0);
  t.add(at<&Commitment::term_months>(), "term_months", "Term", "How long the commitment runs.")
      .whole("months", 1, kMostMonths)
      .usual(6, 36)
      .defaults_to(12)
      .changes_offer();
  t.add(at<&Commitment::flexible>(), "flexible", "Flexible plan",
        "The dearer plan, which can move between instance families.")
      .flag()
      .from([](C c) { return derived(c.source().offer() != nullptr && c.source().offer()->flexible ? 1 : 0); });
  t.add(at<&Block::booked_days>(), "booked_days", "Days booked", "The length of the block, if you have one in mind.")
      .for_work<Job>()
      .number("days", 0.01, 3650)
      .usual(1, 182)
      .empty_means("as long as the job needs");
  t.add(at<&Rental::marketplace>(), "marketplace", "Marketplace offer", "Machines that third parties host.")
      .flag()
      .when([](C c) { return c.source().offer() != nullptr && c.source().offer()->marketplace; })
      .defaults_to(1);
  t.add(at<&Node::accelerator>(), "accelerator", "Chip", "The accelerator in each node.").when([](C c) {
    return !c.has<Rental>() || !c.get<Rental>().instance.stated;
  });
  t.add(at<&Node::accelerators_per_node>(), "accelerators_per_node", "Accelerators in a node",
        "A node is one server or instance.")
      .whole("accelerators", 1, kMostChipsInNode)
      .usual(1, 72)
      .from(node_size)
      .since(2, listed_or_eight)
      .changes_layout();
  t.add(at<&Node::network_gbps>(), "network_gbps", "Network", "Each node's bandwidth to the others.")
      .for_work<Training, Ongoing>()
      .number("Gbit/s", 0.1, 1e7)
      .usual(100, 6400)
      .from(network)
      .changes_layout();
  t.add(at<&FleetBase::nodes>(), "nodes", "Nodes", "The size of the fleet.")
      .whole("nodes", 0, kMostNodes)
      .usual(1, 128)
      .empty_means("chosen for you")
      .changes_layout()
      .when([](C c) { return c.has<Source>() || c.has<Job>(); })
      .required(needs_nodes)
      .shows(Chosen::nodes);
  t.add(at<&Source::max_nodes>(), "max_nodes", "Most nodes on offer", "The largest fleet that you could get.")
      .whole("nodes", 1, kMostNodes)
      .usual(1, 1024)
      .from(supply)
      .empty_means("no limit");
  t.add(at<&Fixed::utilization>(), "utilization", "Kept busy",
        "The share of its life or term that all your work keeps it busy. The job pays its share of the idle time too.")
      .for_work<Job>()
      .share(0.001, 1)
      .usual(0.05, 1)
      .when([](C c) { return !already_owned(c); })
      .typical(0.52, 1)
      .uncertain(0.65, 1.35)
      .doubted_if_stated(0.25)
      .in_tornado();
}

}  // namespace flopcost

#include "decide/caveats.hpp"

#include <algorithm>
#include <charconv>

#include "plan/software.hpp"

namespace flopcost {
namespace {

/// The nodes that must work as one.
double nodes_together(const Workload& workload, const Option& option, const Source& source, const Fleet& fleet) {
  if (const auto* unknown_work = workload.as<UnknownModel>();
      unknown_work != nullptr && !unknown_work->needs_fabric.on())
    return 1;
  const auto spans_nodes = [](const Workload& part) {
    return part.is<Training>() || (part.is<Capacity>() && part.as<Capacity>()->needs_fabric.on());
  };
  if (workload.is<Portfolio>() && std::none_of(workload.parts.begin(), workload.parts.end(), spans_nodes)) return 1;
  if (!workload.is<Inference>()) return fleet.nodes_of(option, source);
  return (&source == &option.base() ? fleet.ongoing().base : fleet.ongoing().burst).nodes;
}

}  // namespace

bool is_old(const Provenance* source, const Catalog& catalog) {
  if (source == nullptr || source->as_of.empty()) return false;
  if (source->as_of == "undated") return source->basis != Basis::yours;
  int year = 0;
  const char* end = std::from_chars(catalog.as_of.data(), catalog.as_of.data() + catalog.as_of.size(), year).ptr;
  // A date may stop at its month or its year.
  return source->as_of < (std::to_string(year - 1) + end).substr(0, source->as_of.size());
}

const Input& main_price(const Source& source) {
  if (const auto* rental = source.as<Rental>()) return rental->usd_per_node_hour;
  const Owned& owned = *source.as<Owned>();
  if (owned.leased()) return owned.lease_usd_per_node_month;
  return owned.usd_per_node;
}

std::string_view main_price_key(const Source& source) {
  if (source.is<Rental>()) return "usd_per_node_hour";
  return source.as<Owned>()->leased() ? "lease_usd_per_node_month" : "usd_per_node";
}

bool has_old_price(const Source& source, const Catalog& catalog) {
  if (!source.is_quote()) return is_old(main_price(source).source, catalog);
  const Provenance quote{.basis = Basis::yours, .as_of = source.quoted_on.value};
  return is_old(&quote, catalog);
}

Caveats caveats_of(const Scenario& scenario, const Option& option, const Outcome& outcome, const Catalog& catalog) {
  Caveats caveats{.conditional = outcome.condition.has_value()};
  if (const auto* api = option.as<Api>())
    caveats.old_price = is_old(api->usd_per_million_output_tokens.source, catalog);
  for (const Source& source : option.sources()) {
    if (outcome.ok() && outcome.fleet.nodes_of(option, source) == 0) continue;
    caveats.spot |= source.is<Spot>();
    caveats.marketplace |= source.offer() != nullptr && source.offer()->marketplace;
    if (!outcome.ok()) continue;
    caveats.old_price |= has_old_price(source, catalog);
    // A plan puts no part where its software or its network would not do.
    const bool planned = outcome.fleet.orders != nullptr;
    if (!planned) add_unproven(scenario.workload, source, catalog, caveats.unproven);
    const Instance* listing = source.listing();
    const double nodes = nodes_together(scenario.workload, option, source, outcome.fleet);
    if (listing == nullptr || nodes <= 1) continue;
    caveats.unlinked |= listing->standalone && !planned;
    // A pod or a rack is a fabric of its own, up to its size.
    const bool in_one_domain = nodes * source.node.shape.chips <= source.node.shape.scaleup_domain;
    caveats.unknown_fabric |=
        !listing->standalone && !in_one_domain && !known(listing->network_gbps) && !source.node.network_gbps.stated;
  }
  return caveats;
}

}  // namespace flopcost

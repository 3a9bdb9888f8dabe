#include "decide/offers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "plan/evaluate.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

void inherit_chip(const Scenario& scenario, Option& option, const Chip& chip, double chips_in_node) {
  const auto same_chip = std::find_if(scenario.options.begin(), scenario.options.end(), [&](const Option& other) {
    return other.is<Source>() && other.base().node.chip == &chip;
  });
  const bool found = same_chip != scenario.options.end();
  for (const Field& field : fields()) {
    if (found && field.describes_chip)
      writable(*field.input({scenario, option})) = *field.input({scenario, *same_chip});
  }
  if (!scenario.workload.is<Run>()) return;
  auto& source = std::get<Source>(option.kind);
  const Option* like = found ? &*same_chip : scenario.options.empty() ? nullptr : scenario.options.data();
  const double chips =
      like != nullptr ? like->as<FleetBase>()->nodes * like->base().node.accelerators_per_node : kUnknown;
  source.nodes.state(round_up(known_or(chips, chips_in_node) / chips_in_node));
  if (found && same_chip->base().node.accelerators_per_node == chips_in_node)
    source.speed.steps_per_second = same_chip->base().speed.steps_per_second;
}

}  // namespace

Option option_for(const Instance& instance, const Offer& offer) {
  const bool committed = offer.purchase == Purchase::commitment;
  Option option;
  option.id = join({instance.provider, "/", instance.name, "/", offer.region, "/",
                    kPurchaseNames.at(static_cast<std::size_t>(offer.purchase)),
                    committed ? join({"-", format_number(offer.term_months)}) : "", offer.flexible ? "-flexible" : "",
                    offer.marketplace ? "-marketplace" : ""});
  auto& source = std::get<Source>(option.kind);
  source.path = "options." + option.id;
  Rental& rental = source.terms.emplace<Rental>(offer.purchase);
  rental.listing = &instance;
  rental.provider = {instance.provider, true};
  rental.instance = {instance.name, true};
  rental.region = {offer.region, true};
  rental.purchase.state(static_cast<double>(offer.purchase));
  rental.marketplace.state(offer.marketplace ? 1 : 0);
  if (auto* commitment = std::get_if<Commitment>(&rental.billing)) {
    commitment->term_months.state(offer.term_months);
    commitment->flexible.state(offer.flexible ? 1 : 0);
  }
  return option;
}

Option option_to_buy(const Chip& chip, const Catalog& catalog) {
  Option option;
  auto& source = std::get<Source>(option.kind);
  source.terms = Owned{};
  source.node.accelerator = {chip.id, true};
  // Where the chip is sold only by the rack, a rack is the node.
  const double rack = Figures(catalog.figures).value_or(join({"server/", chip.id, "/rack_chips"}), kUnknown);
  if (known(rack))
    source.node.accelerators_per_node.state(snap(*find_field(Scope::option, "accelerators_per_node"), rack));
  return option;
}

Option option_for_api(std::string_view provider) {
  Option option;
  option.kind.emplace<Api>().provider = {std::string(provider), true};
  return option;
}

Outcome evaluate_offer(const Scenario& scenario, Option& option, const Chip* chip, const Workspace& workspace) {
  if (chip != nullptr) {
    const Instance* listing = option.base().listing();
    inherit_chip(scenario, option, *chip,
                 listing != nullptr ? listing->accelerators : known_or(option.base().node.accelerators_per_node, 8));
  }
  Faults faults;
  resolve_option(scenario, option, workspace.catalog, faults);
  return faults.any() ? failed({Why::contradiction}) : evaluate_option(scenario, option, workspace);
}

}  // namespace flopcost

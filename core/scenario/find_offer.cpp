#include "scenario/find_offer.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "scenario/constraints.hpp"

namespace flopcost {
namespace {

constexpr std::string_view kAnyRegion = "any";
constexpr std::string_view kHomeRegion = "us-east-1";

template <class Entry>
std::vector<std::string_view> names_of(const std::vector<Entry>& entries, std::string Entry::*name) {
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.emplace_back(entry.*name);
  return names;
}

const Instance* find_instance(const Catalog& catalog, const Rental& rental, const std::string& path, Faults& faults) {
  const std::string& name = rental.instance.value;
  std::vector<const Instance*> named;
  for (const Instance& instance : catalog.instances) {
    if (!same_name(instance.name, name)) continue;
    if (rental.provider.stated && same_name(instance.provider, rental.provider.value)) return &instance;
    named.push_back(&instance);
  }
  if (named.size() == 1 && !rental.provider.stated) return named[0];
  if (named.empty()) {
    faults.add(path + ".instance", join({"No instance is named ", in_quotes(name), ".",
                                         suggestion(name, names_of(catalog.instances, &Instance::name))}));
    return nullptr;
  }
  std::string sellers;
  for (const Instance* instance : named) sellers += (sellers.empty() ? "" : ", ") + instance->provider;
  faults.add(path + ".provider", join({"The provider of ", in_quotes(name), " must be one of: ", sellers, "."}));
  return nullptr;
}

bool in_region(const Offer& offer, std::string_view region) {
  return offer.region == kAnyRegion || same_name(offer.region, region);
}

const Offer* best_offer(const Instance& instance, const Rental& rental) {
  const auto agrees = [](const Flag& wanted, bool value) { return !wanted.stated || (wanted.given == 1) == value; };
  const auto rank = [&](const Offer& offer) {
    const bool exact = same_name(offer.region, rental.region.stated ? rental.region.value : kHomeRegion);
    return std::tuple(!known(offer.usd_per_node_hour), offer.flexible, offer.marketplace, !exact, offer.floor,
                      known_or(offer.usd_per_node_hour, 0));
  };
  const auto* commitment = std::get_if<Commitment>(&rental.billing);
  const auto same_plan = [&](const Offer& offer) {
    return offer.term_months == known_or(commitment->term_months.given, 12) &&
           agrees(commitment->flexible, offer.flexible);
  };
  const Offer* best = nullptr;
  for (const Offer& offer : instance.offers) {
    if (!rental.purchase.is(offer.purchase) || !agrees(rental.marketplace, offer.marketplace)) continue;
    if (commitment != nullptr && !same_plan(offer)) continue;
    if (rental.region.stated && !in_region(offer, rental.region.value)) continue;
    if (best == nullptr || rank(offer) < rank(*best)) best = &offer;
  }
  return best;
}

void find_listing(const Catalog& catalog, Source& source, Rental& rental, Faults& faults) {
  if (rental.listing == nullptr) rental.listing = find_instance(catalog, rental, source.path, faults);
  const Instance* listing = rental.listing;
  if (listing == nullptr) return;
  source.node.chip = catalog.find_chip(listing->accelerator);
  rental.offer = best_offer(*listing, rental);
  rental.provider.value = listing->provider;
  rental.instance.value = listing->name;
  if (!rental.region.stated) rental.region.value = rental.offer != nullptr ? rental.offer->region : kAnyRegion;
  if (source.node.accelerator.stated && !same_name(source.node.accelerator.value, listing->accelerator))
    faults.add(source.path + ".accelerator", join({"This instance holds ", in_quotes(listing->accelerator), "."}));
}

/// A price taken from another offer, which a link carries as a figure rather than as that whole offer.
Number borrowed_price(const Context& context, const std::string& id, const Offer* offer, double scale) {
  const double now = offer != nullptr ? offer->usd_per_node_hour * scale : kUnknown;
  const double kept = context.figures.value_or(id, now);
  return offer != nullptr && kept == now ? sourced(kept, &offer->provenance) : context.listed(id);
}

}  // namespace

const Chip* find_chip(const Catalog& catalog, std::string_view name, const std::string& path, Faults& faults) {
  if (const Chip* chip = catalog.find_chip(name)) return chip;
  // People call a chip by its instances' name: "trn2" for Trainium2.
  const auto rented_as = std::find_if(catalog.instances.begin(), catalog.instances.end(), [&](const Instance& each) {
    return same_name(std::string_view(each.name).substr(0, each.name.find('.')), name);
  });
  const std::string_view meant = rented_as != catalog.instances.end() ? std::string_view(rented_as->accelerator) : name;
  faults.add(path, join({"No accelerator is named ", in_quotes(name), ".",
                         suggestion(meant, names_of(catalog.chips, &Chip::id))}));
  return nullptr;
}

const Model* find_model(const Catalog& catalog, std::string_view name, const std::string& path, Faults& faults) {
  if (const Model* model = catalog.find_model(name)) return model;
  faults.add(
      path, join({"No model is named ", in_quotes(name), ".", suggestion(name, names_of(catalog.models, &Model::id))}));
  return nullptr;
}

void check_region(const Catalog& catalog, std::string_view name, bool or_area, const std::string& path,
                  Faults& faults) {
  if (!or_area && name == kAnyRegion) return;
  std::vector<std::string_view> names;
  for (const auto& [region, area] : catalog.areas) {
    names.emplace_back(region);
    if (or_area) names.emplace_back(area);
  }
  for (const Instance& instance : catalog.instances) {
    for (const Offer& offer : instance.offers) {
      if (same_name(offer.region, name)) return;
    }
  }
  if (std::any_of(names.begin(), names.end(), [&](std::string_view other) { return same_name(other, name); })) return;
  faults.add(path, join({"No region is named ", in_quotes(name), ".", suggestion(name, names)}));
}

void find_machine(const Catalog& catalog, Source& source, Faults& faults) {
  auto* rental = std::get_if<Rental>(&source.terms);
  if (rental != nullptr && rental->instance.stated) {
    find_listing(catalog, source, *rental, faults);
  } else if (source.node.accelerator.stated) {
    source.node.chip = find_chip(catalog, source.node.accelerator.value, source.path + ".accelerator", faults);
  } else if (rental != nullptr) {
    faults.add(source.path + ".instance", "A cloud option needs an instance, such as \"p5.48xlarge\".");
  } else {
    faults.add(source.path + ".accelerator", "An owned option needs an accelerator, such as \"h100\".");
  }
  if (rental == nullptr) return;
  const bool offered_there = rental->offer != nullptr && same_name(rental->offer->region, rental->region.value);
  if (rental->region.stated && !offered_there)
    check_region(catalog, rental->region.value, false, source.path + ".region", faults);
  const auto area = catalog.areas.find(lower_case(rental->region.value));
  rental->area = area != catalog.areas.end() ? area->second : "";
}

Number on_demand_price(const Context& context) {
  const Rental& rental = context.get<Rental>();
  if (rental.listing == nullptr) return {};
  const auto& offers = rental.listing->offers;
  const auto offer = std::find_if(offers.begin(), offers.end(), [&](const Offer& other) {
    return other.purchase == Purchase::on_demand && in_region(other, rental.region.value);
  });
  const std::string id =
      lower_case(join({rental.provider.value, "/", rental.region.value, "/on_demand/", rental.instance.value}));
  return borrowed_price(context, id, offer == offers.end() ? nullptr : &*offer, 1);
}

Number large_cloud_price(const Context& context) {
  const std::string& chip = context.source().chip().id;
  const Offer* lowest = nullptr;
  double per_chip = kUnlimited;
  double node_size = 1;
  for (const Instance& instance : context.catalog.instances) {
    if (instance.accelerator != chip || instance.standalone || instance.accelerators < 4) continue;
    for (const Offer& offer : instance.offers) {
      if (offer.purchase != Purchase::on_demand || offer.region == kAnyRegion) continue;
      if (!(offer.usd_per_node_hour / instance.accelerators < per_chip)) continue;
      lowest = &offer;
      node_size = instance.accelerators;
      per_chip = offer.usd_per_node_hour / node_size;
    }
  }
  const Number price = borrowed_price(context, "bridge/" + chip, lowest, 1 / node_size);
  return sourced(price * context.get<Node>().accelerators_per_node, price.source);
}

Number bridge_price(const Context& context) {
  const Scenario& scenario = *context.owner.scenario;
  const Node& node = context.get<Node>();
  Number lowest;
  for (const Option& option : scenario.options) {
    for (const Source& other : option.sources()) {
      if (!other.is<OnDemand>() || other.is_quote() || other.node.chip != node.chip) continue;
      if (broken_by({scenario, option, other}) >= Constraint::region) continue;
      const Rate<NodeHours>& price = other.as<Rental>()->usd_per_node_hour;
      const double usd = price.value * (node.accelerators_per_node / other.node.accelerators_per_node);
      if (usd < known_or(lowest, kUnlimited)) lowest = sourced(usd, price.source);
    }
  }
  return known(lowest) ? lowest : large_cloud_price(context);
}

}  // namespace flopcost

#include "scenario/find_offer.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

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

const Instance* find_instance(const Catalog& catalog, const Option& option, Faults& faults) {
  const std::string& name = option.instance.value;
  std::vector<const Instance*> named;
  for (const Instance& instance : catalog.instances) {
    if (!same_name(instance.name, name)) continue;
    if (option.provider.stated && same_name(instance.provider, option.provider.value)) return &instance;
    named.push_back(&instance);
  }
  if (named.size() == 1 && !option.provider.stated) return named[0];
  if (named.empty()) {
    faults.add(option.path + ".instance", join({"No instance is named ", in_quotes(name), ".",
                                                suggestion(name, names_of(catalog.instances, &Instance::name))}));
    return nullptr;
  }
  std::string sellers;
  for (const Instance* instance : named) sellers += (sellers.empty() ? "" : ", ") + instance->provider;
  faults.add(option.path + ".provider", join({"The provider of ", in_quotes(name), " must be one of: ", sellers, "."}));
  return nullptr;
}

bool in_region(const Offer& offer, std::string_view region) {
  return offer.region == kAnyRegion || same_name(offer.region, region);
}

const Offer* best_offer(const Instance& instance, const Option& option) {
  const auto agrees = [](const Flag& wanted, bool value) { return !wanted.stated || (wanted.given == 1) == value; };
  const auto rank = [&](const Offer& offer) {
    const bool exact = same_name(offer.region, option.region.stated ? option.region.value : kHomeRegion);
    return std::tuple(!known(offer.usd_per_node_hour), offer.flexible, offer.marketplace, !exact, offer.floor,
                      known_or(offer.usd_per_node_hour, 0));
  };
  const bool committed = option.rents(Purchase::commitment);
  const double term = option.term_months.stated ? option.term_months.given : 12;
  const Offer* best = nullptr;
  for (const Offer& offer : instance.offers) {
    if (!option.rents(offer.purchase) || !agrees(option.marketplace, offer.marketplace)) continue;
    if (committed && (offer.term_months != term || !agrees(option.flexible, offer.flexible))) continue;
    if (option.region.stated && !in_region(offer, option.region.value)) continue;
    if (best == nullptr || rank(offer) < rank(*best)) best = &offer;
  }
  return best;
}

void find_rental(const Catalog& catalog, Option& option, Faults& faults) {
  Machine& machine = option.machine;
  machine.instance = find_instance(catalog, option, faults);
  if (machine.instance == nullptr) return;
  machine.chip = catalog.find_chip(machine.instance->accelerator);
  machine.offer = best_offer(*machine.instance, option);
  option.provider.value = machine.instance->provider;
  option.instance.value = machine.instance->name;
  if (!option.region.stated) option.region.value = machine.offer != nullptr ? machine.offer->region : kAnyRegion;
  if (option.accelerator.stated && !same_name(option.accelerator.value, machine.instance->accelerator)) {
    faults.add(option.path + ".accelerator",
               join({"This instance holds ", in_quotes(machine.instance->accelerator), "."}));
  }
}

}  // namespace

const Chip* find_chip(const Catalog& catalog, std::string_view name, const std::string& path, Faults& faults) {
  if (const Chip* chip = catalog.find_chip(name)) return chip;
  faults.add(path, join({"No accelerator is named ", in_quotes(name), ".",
                         suggestion(name, names_of(catalog.chips, &Chip::id))}));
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

void find_machine(const Catalog& catalog, Option& option, Faults& faults) {
  Machine& machine = option.machine = {};
  if (option.kind == OptionKind::cloud && option.instance.stated) {
    find_rental(catalog, option, faults);
  } else if (option.accelerator.stated) {
    machine.chip = find_chip(catalog, option.accelerator.value, option.path + ".accelerator", faults);
  } else if (option.kind == OptionKind::cloud) {
    faults.add(option.path + ".instance", "A cloud option needs an instance, such as \"p5.48xlarge\".");
  } else {
    faults.add(option.path + ".accelerator", "An owned option needs an accelerator, such as \"h100\".");
  }
  if (option.kind != OptionKind::cloud) return;
  const bool offered_there = machine.offer != nullptr && same_name(machine.offer->region, option.region.value);
  if (option.region.stated && !offered_there)
    check_region(catalog, option.region.value, false, option.path + ".region", faults);
  const auto area = catalog.areas.find(lower_case(option.region.value));
  if (area != catalog.areas.end()) machine.area = area->second;
}

namespace {

/// A price taken from another offer, which a link carries as a figure rather than as that whole offer.
Input borrowed_price(const Context& context, const std::string& id, const Offer* offer, double scale) {
  const double now = offer != nullptr ? offer->usd_per_node_hour * scale : kUnknown;
  const double kept = context.figures.value_or(id, now);
  if (offer != nullptr && kept == now) return {.value = kept, .source = &offer->provenance};
  return context.listed(id);
}

}  // namespace

Input on_demand_price(const Context& context) {
  const Option& option = *context.option;
  if (option.machine.instance == nullptr) return {};
  const auto& offers = option.machine.instance->offers;
  const auto offer = std::find_if(offers.begin(), offers.end(), [&](const Offer& other) {
    return other.purchase == Purchase::on_demand && in_region(other, option.region.value);
  });
  const std::string id =
      lower_case(join({option.provider.value, "/", option.region.value, "/on_demand/", option.instance.value}));
  return borrowed_price(context, id, offer == offers.end() ? nullptr : &*offer, 1);
}

Input bridge_price(const Context& context) {
  const std::string& chip = context.option->machine.chip->id;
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
  Input price = borrowed_price(context, "bridge/" + chip, lowest, 1 / node_size);
  return {.value = price * context.option->accelerators_per_node, .source = price.source};
}

}  // namespace flopcost

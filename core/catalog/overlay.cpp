#include "catalog/overlay.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"

namespace flopcost {
namespace {

bool same(double a, double b) { return a == b || (!known(a) && !known(b)); }

bool agrees(const Figure& a, const Figure& b) {
  if (!a.choice.empty() || !b.choice.empty()) return a.choice == b.choice;
  return same(a.value, b.value) && same(a.low, b.low) && same(a.high, b.high) && a.steps == b.steps;
}

bool agrees(const Offer& a, const Offer& b) {
  const auto terms = [](const Offer& offer) {
    return std::tie(offer.upfront_usd_per_node, offer.volume_rates, offer.min_nodes, offer.floor);
  };
  return same(a.usd_per_node_hour, b.usd_per_node_hour) && terms(a) == terms(b);
}

bool agrees(const Chip& a, const Chip& b) {
  return a.family == b.family && a.software == b.software &&
         std::all_of(kChipNumbers.begin(), kChipNumbers.end(),
                     [&](const auto& number) { return same(a.*number.second, b.*number.second); });
}

/// Release 1 pinned only the flat sizes, so they say whether it is the same model.
bool agrees(const Model& listed, const Model& pinned) {
  Architecture flat = listed.architecture;
  flat.groups = {};
  flat.weights = {};
  flat.context_limit = flat.mtp_layers = 0;
  return pinned.architecture == listed.architecture || pinned.architecture == flat;
}

template <class Entry>
void replace(Entry& old, Entry entry) {
  if (entry.provenance.basis != Basis::pinned || !agrees(old, entry)) old = std::move(entry);
}

std::string key_of(const Chip& chip) { return lower_case(chip.id); }
std::string key_of(const Model& model) { return lower_case(model.id); }
std::string key_of(const Instance& instance) { return instance_key(instance); }

std::string key_of(const Offer& offer) {
  return join({kPurchaseNames.at(static_cast<std::size_t>(offer.purchase)),
               std::to_string(static_cast<int>(offer.term_months)), offer.flexible ? "+" : "-",
               offer.marketplace ? "+" : "-", lower_case(offer.region)});
}

/// Where each entry of a list is, by its key. An import may hold 20,000 prices, so nothing is searched for.
using Places = std::map<std::string, std::size_t>;

template <class Entry>
Places places_in(const std::vector<Entry>& entries) {
  Places places;
  for (std::size_t i = 0; i < entries.size(); ++i) places.try_emplace(key_of(entries[i]), i);
  return places;
}

/// Adds each entry of `patch` to the list, or has `update` lay it over the one with its key.
template <class Entry, class Update>
void put_all(std::vector<Entry>& entries, Places& places, const std::vector<Entry>& patch, Update update) {
  for (const Entry& entry : patch) {
    const auto [place, added] = places.try_emplace(key_of(entry), entries.size());
    if (added) {
      entries.push_back(entry);
    } else {
      update(entries[place->second], entry);
    }
  }
}

void keep_if_left_out(std::string& text, const std::string& old) {
  if (text.empty()) text = old;
}

void update_chip(Chip& old, Chip chip) {
  if (chip.provenance.basis != Basis::pinned) {
    for (const auto text : {&Chip::name, &Chip::family, &Chip::software}) keep_if_left_out(chip.*text, old.*text);
    for (const auto& [key, number] : kChipNumbers) chip.*number = known_or(chip.*number, old.*number);
  }
  replace(old, std::move(chip));
}

void update_offer(Offer& old, Offer offer) {
  offer.region = old.region;
  replace(old, std::move(offer));
}

bool is_another_shape(const Instance& a, const Instance& b) {
  return (!a.accelerator.empty() && !b.accelerator.empty() && a.accelerator != b.accelerator) ||
         (known(a.accelerators) && known(b.accelerators) && a.accelerators != b.accelerators);
}

void update_machine(Instance& old, const Instance& instance, bool in_full) {
  if (!instance.accelerator.empty()) old.accelerator = instance.accelerator;
  for (const auto& [key, number] : kInstanceNumbers) {
    if (in_full || known(instance.*number)) old.*number = instance.*number;
  }
  if (in_full || instance.states_standalone) old.standalone = instance.standalone;
  old.states_standalone = old.states_standalone || instance.states_standalone;
}

void overlay_instances(std::vector<Instance>& instances, const std::vector<Instance>& patch, bool pinned) {
  Places places = places_in(instances);
  // A patch may list one instance many times, so the places of its offers are kept.
  std::map<std::size_t, Places> offers_by_instance;
  for (const Instance& instance : patch) {
    const auto [place, added] = places.try_emplace(key_of(instance), instances.size());
    if (added) instances.emplace_back(instance).offers.clear();
    Instance& old = instances[place->second];
    if (!pinned && !instance.offers.empty() && is_another_shape(old, instance)) {
      old.offers.clear();
      offers_by_instance.erase(place->second);
    }
    update_machine(old, instance, pinned);
    Places& offers = offers_by_instance[place->second];
    if (offers.empty()) offers = places_in(old.offers);
    put_all(old.offers, offers, instance.offers, update_offer);
  }
}

}  // namespace

std::string instance_key(const Instance& instance) {
  return lower_case(join({std::to_string(instance.provider.size()), " ", instance.provider, instance.name}));
}

void overlay(Catalog& catalog, const Catalog& patch, Basis basis) {
  Places chips = places_in(catalog.chips);
  put_all(catalog.chips, chips, patch.chips, update_chip);
  Places models = places_in(catalog.models);
  put_all(catalog.models, models, patch.models, replace<Model>);
  for (const auto& [id, figure] : patch.figures) {
    const auto [entry, added] = catalog.figures.try_emplace(id, figure);
    if (!added) replace(entry->second, figure);
  }
  overlay_instances(catalog.instances, patch.instances, basis == Basis::pinned);
  catalog.warnings.insert(catalog.warnings.end(), patch.warnings.begin(), patch.warnings.end());
}

void complete_entries(Catalog& catalog) {
  for (Chip& chip : catalog.chips) {
    keep_if_left_out(chip.name, chip.id);
    keep_if_left_out(chip.software, "cuda");
  }
  for (Instance& instance : catalog.instances) {
    instance.accelerators = known_or(instance.accelerators, 1);
    instance.slice_nodes = known_or(instance.slice_nodes, 1);
  }
}

}  // namespace flopcost

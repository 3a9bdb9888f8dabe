#include "catalog/overlay.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace flopcost {
namespace {

bool same(double a, double b) { return a == b || (!known(a) && !known(b)); }

bool agrees(const Figure& a, const Figure& b) {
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

bool agrees(const Model& a, const Model& b) { return a.architecture == b.architecture; }

template <class Entry>
void replace(Entry& old, const Entry& entry) {
  if (entry.provenance.basis != Basis::pinned || !agrees(old, entry)) old = entry;
}

void replace(Instance& old, const Instance& instance);

template <class Entry, class Matches>
void put(std::vector<Entry>& entries, const Entry& entry, Matches matches) {
  const auto old = std::find_if(entries.begin(), entries.end(), matches);
  if (old == entries.end()) {
    entries.push_back(entry);
  } else {
    replace(*old, entry);
  }
}

void replace(Instance& old, const Instance& instance) {
  std::vector<Offer> offers = std::move(old.offers);
  const auto identity = [](const Offer& offer) {
    return std::tie(offer.region, offer.purchase, offer.term_months, offer.flexible, offer.marketplace);
  };
  for (const Offer& offer : instance.offers) {
    put(offers, offer, [&](const Offer& other) { return identity(other) == identity(offer); });
  }
  // A price list seldom describes the machine, so what it leaves out stays as it was.
  old.accelerator = instance.accelerator;
  old.accelerators = instance.accelerators;
  old.network_gbps = known_or(instance.network_gbps, old.network_gbps);
  old.scaleup_gb_per_s = known_or(instance.scaleup_gb_per_s, old.scaleup_gb_per_s);
  old.scaleup_domain = known_or(instance.scaleup_domain, old.scaleup_domain);
  old.standalone = old.standalone || instance.standalone;
  old.slice_nodes = std::max(old.slice_nodes, instance.slice_nodes);
  old.offers = std::move(offers);
}

}  // namespace

void overlay(Catalog& catalog, const Catalog& patch) {
  for (const Chip& chip : patch.chips) {
    put(catalog.chips, chip, [&](const Chip& other) { return same_name(other.id, chip.id); });
  }
  for (const Model& model : patch.models) {
    put(catalog.models, model, [&](const Model& other) { return same_name(other.id, model.id); });
  }
  for (const auto& [id, figure] : patch.figures) {
    const auto [entry, added] = catalog.figures.try_emplace(id, figure);
    if (!added) replace(entry->second, figure);
  }
  for (const Instance& instance : patch.instances) {
    put(catalog.instances, instance, [&](const Instance& other) {
      return same_name(other.name, instance.name) && same_name(other.provider, instance.provider);
    });
  }
}

}  // namespace flopcost

#include "api/write_catalog.hpp"

#include <algorithm>

#include "api/write_parts.hpp"

namespace flopcost {
namespace {

void put_known(Json& into, const char* key, double value, double usual = kUnknown) {
  if (known(value) && value != usual) into[key] = number(value);
}

void put_text(Json& into, const char* key, const std::string& text) {
  if (!text.empty()) into[key] = text;
}

void put_steps(Json& into, const char* key, const std::vector<Step>& steps) {
  for (const Step& step : steps) into[key].push_back(Json::array({number(step.from), number(step.value)}));
}

Json with_own_source(Json entry, const Provenance& provenance) {
  if (provenance.basis != Basis::yours) return entry;
  put_text(entry, "source", provenance.source);
  put_text(entry, "as_of", provenance.as_of);
  put_text(entry, "note", provenance.note);
  return entry;
}

Json write_bare_chip(const Chip& chip) {
  Json entry{{"id", chip.id}};
  put_text(entry, "name", chip.name);
  put_text(entry, "family", chip.family);
  put_text(entry, "software", chip.software);
  for (const auto& [key, figure] : kChipNumbers) put_known(entry, key, chip.*figure);
  return entry;
}

Json write_chip(const Chip& chip) { return with_own_source(write_bare_chip(chip), chip.provenance); }

Json write_model_entry(const Model& model) {
  Json entry = write_architecture(model.architecture);
  entry["id"] = model.id;
  if (model.provenance.basis == Basis::yours && model.name != model.id) entry["name"] = model.name;
  return with_own_source(std::move(entry), model.provenance);
}

Json write_figure(const std::string& id, const Figure& figure) {
  Json entry{{"id", id}};
  put_text(entry, "choice", figure.choice);
  if (figure.choice.empty()) put_known(entry, "value", figure.value);
  put_known(entry, "low", figure.low);
  put_known(entry, "high", figure.high);
  put_steps(entry, "steps", figure.steps);
  return with_own_source(std::move(entry), figure.provenance);
}

Json write_offer(const Offer& offer) {
  Json entry{{"region", offer.region}, {"purchase", kPurchaseNames.at(static_cast<std::size_t>(offer.purchase))}};
  put_known(entry, "term_months", offer.term_months, 0);
  put_known(entry, "usd_per_node_hour", offer.usd_per_node_hour);
  put_known(entry, "upfront_usd_per_node", offer.upfront_usd_per_node, 0);
  put_known(entry, "min_nodes", offer.min_nodes, 1);
  put_steps(entry, "volume_rates", offer.volume_rates);
  for (const auto& [key, flag] :
       {std::pair{"flexible", offer.flexible}, {"floor", offer.floor}, {"marketplace", offer.marketplace}}) {
    if (flag) entry[key] = true;
  }
  put_text(entry, "as_of", offer.provenance.as_of);
  return with_own_source(std::move(entry), offer.provenance);
}

/// An instance without its offers.
Json write_machine(const Instance& instance) {
  Json entry{{"provider", instance.provider}, {"name", instance.name}};
  put_text(entry, "accelerator", instance.accelerator);
  for (const auto& [key, figure] : kInstanceNumbers) put_known(entry, key, instance.*figure);
  if (instance.standalone || instance.states_standalone) entry["standalone"] = instance.standalone;
  return entry;
}

void push_once(Json& list, Json entry) {
  if (std::find(list.begin(), list.end(), entry) == list.end()) list.push_back(std::move(entry));
}

}  // namespace

Json write_own_catalog(const Catalog& patch) {
  Json written = Json::object();
  for (const Chip& chip : patch.chips) written["accelerators"].push_back(write_chip(chip));
  for (const Model& model : patch.models) written["models"].push_back(write_model_entry(model));
  for (const auto& [id, figure] : patch.figures) written["figures"].push_back(write_figure(id, figure));
  for (const Instance& instance : patch.instances) {
    Json entry = write_machine(instance);
    Json& offers = entry["offers"] = Json::array();
    for (const Offer& offer : instance.offers) offers.push_back(write_offer(offer));
    written["instances"].push_back(std::move(entry));
  }
  return written;
}

void CatalogSlice::add(const Chip& chip) {
  // A user's chip is pinned as well, so that no later catalogue fills in what it leaves out.
  push_once(pinned_["accelerators"], write_bare_chip(chip));
  if (chip.provenance.basis == Basis::yours) push_once(own_["accelerators"], write_chip(chip));
}

void CatalogSlice::add(const Model& model) {
  push_once(part_for(model.provenance)["models"], write_model_entry(model));
}

void CatalogSlice::add(const std::string& id, const Figure& figure) {
  push_once(part_for(figure.provenance)["figures"], write_figure(id, figure));
}

void CatalogSlice::add(const Instance& instance, const Offer* offer, const Chip& chip) {
  Json entry = write_machine(instance);
  if (instance.slice_nodes == 1) entry.erase("slice_nodes");
  const auto put = [&](Json& part) -> Json& {
    Json& list = part["instances"];
    const auto kept = std::find_if(list.begin(), list.end(), [&](const Json& other) {
      return other["name"] == entry["name"] && other["provider"] == entry["provider"];
    });
    if (kept != list.end()) return *kept;
    list.push_back(entry);
    return list.back();
  };
  // The machine is pinned even where it is the user's, as a chip is.
  Json& pinned = put(pinned_);
  const bool yours =
      chip.provenance.basis == Basis::yours || (offer != nullptr && offer->provenance.basis == Basis::yours);
  Json& seller = yours ? put(own_) : pinned;
  if (offer != nullptr) push_once(seller["offers"], write_offer(*offer));
}

void CatalogSlice::write_into(Json& scenario, const Catalog& catalog) const {
  Json pinned = pinned_;
  const Json& pinned_on = member(member(scenario, "pinned"), "as_of");
  pinned["as_of"] = pinned_on.is_string() ? pinned_on : Json(catalog.as_of);
  pinned["release"] = catalog.release;
  scenario["pinned"] = std::move(pinned);
  scenario.erase("catalog");
  if (!own_.empty()) scenario["catalog"] = own_;
}

}  // namespace flopcost

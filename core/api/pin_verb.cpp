#include <algorithm>

#include "api/verbs.hpp"
#include "api/write_parts.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

void put_known(Json& into, const char* key, double value, double usual = kUnknown) {
  if (known(value) && value != usual) into[key] = number(value);
}

void put_steps(Json& into, const char* key, const std::vector<Step>& steps) {
  for (const Step& step : steps) into[key].push_back(Json::array({number(step.from), number(step.value)}));
}

/// Gathers the entries in use: the user's own into `catalog`, with their sources, and the rest into `pinned`, bare.
class Slice {
 public:
  Json pinned = Json::object();
  Json own = Json::object();

  void add(const Chip& chip) {
    Json entry{{"id", chip.id}, {"name", chip.name}, {"family", chip.family}, {"software", chip.software}};
    for (const auto& [key, figure] : kChipNumbers) put_known(entry, key, chip.*figure);
    put("accelerators", std::move(entry), chip.provenance);
  }

  void add(const Model& model) {
    Json entry = write_architecture(model.architecture);
    entry["id"] = model.id;
    put("models", std::move(entry), model.provenance);
  }

  void add(const std::string& id, const Figure& figure) {
    Json entry{{"id", id}};
    put_known(entry, "value", figure.value);
    put_known(entry, "low", figure.low);
    put_known(entry, "high", figure.high);
    put_steps(entry, "steps", figure.steps);
    put("figures", std::move(entry), figure.provenance);
  }

  void add(const Instance& instance, const Offer* offer, const Chip& chip) {
    Json entry{{"provider", instance.provider}, {"name", instance.name}, {"accelerator", instance.accelerator}};
    put_known(entry, "accelerators", instance.accelerators);
    put_known(entry, "network_gbps", instance.network_gbps);
    put_known(entry, "scaleup_gb_per_s", instance.scaleup_gb_per_s);
    put_known(entry, "scaleup_domain", instance.scaleup_domain);
    put_known(entry, "slice_nodes", instance.slice_nodes, 1);
    if (instance.standalone) entry["standalone"] = true;
    // An instance of the user's own chip must follow that chip, which is read after all that is pinned.
    const bool yours =
        chip.provenance.basis == Basis::yours || (offer != nullptr && offer->provenance.basis == Basis::yours);
    Json& list = (yours ? own : pinned)["instances"];
    auto kept = std::find_if(list.begin(), list.end(), [&](const Json& other) {
      return other["name"] == entry["name"] && other["provider"] == entry["provider"];
    });
    if (kept == list.end()) {
      list.push_back(std::move(entry));
      kept = std::prev(list.end());
    }
    if (offer != nullptr) push_once((*kept)["offers"], write_offer(*offer));
  }

 private:
  static void push_once(Json& list, Json entry) {
    if (std::find(list.begin(), list.end(), entry) == list.end()) list.push_back(std::move(entry));
  }

  static void put_own_source(Json& entry, const Provenance& provenance) {
    if (provenance.basis != Basis::yours) return;
    write_source(&provenance, entry);
    entry.erase("origin");
  }

  static Json write_offer(const Offer& offer) {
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
    if (!offer.provenance.as_of.empty()) entry["as_of"] = offer.provenance.as_of;
    put_own_source(entry, offer.provenance);
    return entry;
  }

  void put(const char* list, Json entry, const Provenance& provenance) {
    put_own_source(entry, provenance);
    push_once((provenance.basis == Basis::yours ? own : pinned)[list], std::move(entry));
  }
};

/// Names the offer in full, since a larger catalogue might offer a nearer match to what the user left out.
void pin_member(const Option& member, Slice& slice, Json& written) {
  const Machine& machine = member.machine;
  if (machine.chip == nullptr) return;
  slice.add(*machine.chip);
  if (machine.instance == nullptr) return;
  slice.add(*machine.instance, machine.offer, *machine.chip);
  written["provider"] = member.provider.value;
  if (machine.offer == nullptr) return;
  written["region"] = member.region.value;
  if (machine.offer->flexible) written["flexible"] = true;
  if (machine.offer->marketplace) written["marketplace"] = true;
}

}  // namespace

Json pin_verb(const Request& request) {
  const Catalog& catalog = request.bench.catalog;
  Scenario scenario = request.scenario;
  FigureMap used;
  resolve(scenario, catalog, request.faults, &used);

  Json link = request.document;
  Slice slice;
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    const Option& option = scenario.options[i];
    Json& written = link["options"][i];
    pin_member(option.base(), slice, option.hybrid() ? written["base"] : written);
    if (option.hybrid()) pin_member(option.burst(), slice, written["burst"]);
  }
  const Workload& workload = scenario.workload;
  if (workload.preset != nullptr) slice.add(*workload.preset);
  if (workload.demand_chip != nullptr) slice.add(*workload.demand_chip);
  for (const auto& [id, figure] : used) slice.add(id, figure);
  if (link["workload"].erase("demand_series") > 0 && !workload.demand.empty()) {
    Json& levels = link["workload"]["demand"] = Json::array();
    for (const Level& level : workload.demand)
      levels.push_back(numbers({{"accelerators", level.demand}, {"share", level.share}}));
  }

  const Json& pinned_on = member(member(request.document, "pinned"), "as_of");
  slice.pinned["as_of"] = pinned_on.is_string() ? pinned_on : Json(catalog.as_of);
  link["pinned"] = std::move(slice.pinned);
  link.erase("catalog");
  if (!slice.own.empty()) link["catalog"] = std::move(slice.own);
  return link;
}

}  // namespace flopcost

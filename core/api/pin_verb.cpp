#include "api/verbs.hpp"
#include "api/write_catalog.hpp"
#include "api/write_parts.hpp"
#include "scenario/portfolio.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// Names the offer in full, since a larger catalogue might offer a nearer match to what the user left out.
void pin_source(const Source& source, CatalogSlice& slice, Json& written) {
  slice.add(source.chip());
  if (source.listing() == nullptr) return;
  const Rental& rental = *source.as<Rental>();
  slice.add(*rental.listing, rental.offer, source.chip());
  written["provider"] = rental.provider.value;
  if (rental.offer == nullptr) return;
  written["region"] = rental.region.value;
  if (rental.offer->flexible) written["flexible"] = true;
  if (rental.offer->marketplace) written["marketplace"] = true;
}

void pin_work(const Workload& workload, const Catalog& catalog, CatalogSlice& slice, Json& written) {
  if (workload.preset != nullptr) {
    slice.add(*workload.preset);
  }
  for (const auto& [chip, speed] : workload.speeds) slice.add(*catalog.find_chip(chip));
  const auto* capacity = workload.as<Capacity>();
  if (capacity == nullptr) return;
  slice.add(*capacity->chip);
  if (written.erase("demand_series") == 0 || capacity->demand.empty()) return;
  Json& levels = written["demand"] = Json::array();
  for (const Level& level : capacity->demand)
    levels.push_back(numbers({{"accelerators", level.demand}, {"share", level.share}}));
}

}  // namespace

Json pin_verb(const Request& request) {
  const Catalog& catalog = request.workspace.catalog;
  Scenario scenario = request.scenario;
  FigureMap used;
  resolve(scenario, catalog, request.faults, &used);

  Json link = request.document;
  CatalogSlice slice;
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    const Option& option = scenario.options[i];
    Json& written = link["options"][i];
    if (option.is<Source>()) pin_source(option.base(), slice, written);
    for (std::size_t s = 0; option.is<Planned>() && !option.borrows() && s < option.sources().size(); ++s)
      pin_source(option.sources()[s], slice, written["sources"][s]);
    if (!option.is<Hybrid>()) continue;
    pin_source(option.base(), slice, written["base"]);
    pin_source(option.burst(), slice, written["burst"]);
  }
  pin_work(scenario.workload, catalog, slice, link["workload"]);
  for (std::size_t i = 0; i < scenario.workload.parts.size(); ++i) {
    const Workload& part = scenario.workload.parts[i];
    pin_work(part, catalog, slice, link["workload"]["parts"][i]);
    for (const Option& option : scenario.options) {
      if (!option.borrows()) part_alone(scenario, part, option.sources(), catalog, &used);
    }
  }
  for (const auto& [id, figure] : used) slice.add(id, figure);

  slice.write_into(link, catalog);
  return link;
}

}  // namespace flopcost

#include "api/verbs.hpp"
#include "api/write_catalog.hpp"
#include "api/write_parts.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// Names the offer in full, since a larger catalogue might offer a nearer match to what the user left out.
void pin_member(const Option& member, CatalogSlice& slice, Json& written) {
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
  CatalogSlice slice;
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

  slice.write_into(link, catalog);
  return link;
}

}  // namespace flopcost

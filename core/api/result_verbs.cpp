#include <algorithm>
#include <set>

#include "analysis/chosen.hpp"
#include "analysis/notes.hpp"
#include "analysis/rank.hpp"
#include "api/verbs.hpp"
#include "api/write_option.hpp"
#include "api/write_parts.hpp"

namespace flopcost {
namespace {

Json write_value(const Field& field, double value) {
  if (!known(value)) return nullptr;
  if (field.type == FieldType::flag) return value == 1;
  return field.type == FieldType::choice ? Json(field.choices[static_cast<std::size_t>(value)]) : number(value);
}

Json write_input(const Scenario& scenario, const Address& address, std::span<const Outcome> outcomes) {
  const Field& field = *address.field;
  Json written;
  if (field.type == FieldType::name) {
    const Name& name = field.name(scenario, address.option_in(scenario));
    written["value"] = name.value.empty() ? Json() : Json(name.value);
    write_source(name.stated ? &user_source() : &derived_source(), written);
    return written;
  }
  const Input& input = address.input(scenario);
  written["value"] = write_value(field, effective_value(scenario, address, outcomes));
  write_source(known(input) ? input.source : &derived_source(), written);
  if (known(input.low)) written.update(numbers({{"low", input.low}, {"high", input.high}}));
  return written;
}

Json write_inputs(const Scenario& scenario, const Catalog& catalog, std::span<const Outcome> outcomes) {
  Json inputs;
  for (const Address& address : applicable_inputs(scenario, catalog))
    inputs[address.path(scenario)] = write_input(scenario, address, outcomes);
  for (const Range& range : scenario.ranges)
    inputs[range.path].update(numbers({{"low", range.low}, {"high", range.high}}));
  return inputs;
}

Json write_result(const Scenario& scenario, const Catalog& catalog, Json options, Json cheapest) {
  std::set<std::string> dates;
  for (const Json& option : options) {
    const Json& date = member(option, "price_as_of");
    if (date.is_string() && date != "undated") dates.insert(date.get<std::string>());
  }
  Json result;
  result["cheapest"] = std::move(cheapest);
  result["options"] = std::move(options);
  result["warnings"] = warnings_for(scenario);
  for (const std::string& warning : catalog.warnings) result["warnings"].push_back(warning);
  result["engine_version"] = kEngineVersion;
  result["prices"] = {{"oldest", dates.empty() ? Json() : Json(*dates.begin())},
                      {"newest", dates.empty() ? Json() : Json(*dates.rbegin())}};
  const Workload& workload = scenario.workload;
  if (workload.is(WorkloadKind::training) || workload.is(WorkloadKind::inference))
    result["model"] = write_model(workload.architecture);
  return result;
}

/// The inputs that make an option of this offer.
Json write_spec(const Scenario& scenario, const Option& option) {
  Json spec{{"kind", "cloud"}};
  for (const Field& field : fields()) {
    if (field.place.scope != Scope::option || !field.stated(scenario, &option)) continue;
    if (field.type == FieldType::name) {
      spec[field.key] = field.name(scenario, &option).value;
    } else if (const Input& input = field.input(scenario, &option);
               input.applies && (field.type != FieldType::flag || input.value == 1)) {
      spec[field.key] = write_value(field, input);
    }
  }
  return spec;
}

}  // namespace

Json evaluate_verb(const Request& request) {
  allow_keys(request.arguments, {"inputs"}, "", request.faults);
  const Scenario& scenario = request.scenario;
  const Comparison comparison = compare(scenario, request.bench);
  const std::vector<std::string> labels = labels_of(scenario);
  Json options = Json::array();
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    Json option = write_summary(scenario, scenario.options[i], comparison.outcomes[i], comparison.statements[i]);
    option["label"] = labels[i];
    if (comparison.outcomes[i].ok()) {
      option["lines"] = write_lines(comparison.statements[i]);
      write_details(scenario, request.bench, comparison, i, option);
    }
    options.push_back(std::move(option));
  }
  Json result =
      write_result(scenario, request.bench.catalog, std::move(options), id_or_null(scenario, comparison.cheapest));
  if (known(scenario.workload.budget_usd)) result["fastest"] = id_or_null(scenario, comparison.fastest);
  if (!scenario.workload.job()) result["payback_against"] = id_or_null(scenario, comparison.payback_against);
  if (member(request.arguments, "inputs") == true)
    result["inputs"] = write_inputs(scenario, request.bench.catalog, comparison.outcomes);
  return result;
}

Json rank_verb(const Request& request) {
  allow_keys(request.arguments, {"brief"}, "", request.faults);
  const Scenario& scenario = request.scenario;
  const bool brief = member(request.arguments, "brief") == true;
  std::vector<std::pair<double, Json>> offers;
  each_offer(scenario, request.bench, [&](const Option& option, const Outcome& outcome) {
    const Statement statement = outcome.ok() ? draw_up(scenario, option, outcome) : Statement{};
    Json offer = write_summary(scenario, option, outcome, statement);
    offer["label"] = label_of(option);
    offer["spec"] = write_spec(scenario, option);
    if (outcome.ok()) offer["lines"] = brief ? Json::array() : write_lines(statement);
    offers.emplace_back(outcome.ok() ? outcome.cost.present : kUnlimited, std::move(offer));
  });
  std::stable_sort(offers.begin(), offers.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Json options = Json::array();
  Json cheapest;
  for (auto& [present, offer] : offers) {
    if (cheapest.is_null() && present != kUnlimited && !offer.contains("conditional")) cheapest = offer["id"];
    options.push_back(std::move(offer));
  }
  Json result = write_result(scenario, request.bench.catalog, std::move(options), std::move(cheapest));
  if (known(scenario.workload.hours))
    result["warnings"].push_back(
        "Each offer has as many accelerators as your option, but an hour on another chip is not the same work.");
  return result;
}

}  // namespace flopcost

#include <algorithm>
#include <set>

#include "api/text/text.hpp"
#include "api/verbs.hpp"
#include "api/write_option.hpp"
#include "api/write_parts.hpp"
#include "decide/chosen.hpp"
#include "decide/rank.hpp"
#include "decide/remedies.hpp"
#include "decide/shortlist.hpp"
#include "plan/demand.hpp"
#include "scenario/linked.hpp"

namespace flopcost {
namespace {

Json write_input(const Scenario& scenario, const Address& address, std::span<const Outcome> outcomes) {
  Json written;
  if (const Name* name = address.field->name(address.owner(scenario))) {
    written["value"] = name->value.empty() ? Json() : Json(name->value);
    write_source(name->stated ? &user_source() : &derived_source(), written);
  } else {
    const Input& input = address.input(scenario);
    const double value = effective_value(scenario, address, outcomes);
    const double scale = value == input.value ? 1 : value / input.value;
    written["value"] = write_value(*address.field, value);
    write_source(known(input) ? input.source : &derived_source(), written);
    if (known(input.low)) written.update(numbers({{"low", input.low * scale}, {"high", input.high * scale}}));
  }
  if (const std::vector<Address> linked = linked_to(scenario, address); !linked.empty())
    written["linked"] = paths_of(scenario, linked);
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

/// `options` are in the order that the decision's indexes count in.
Json write_decision(const Scenario& scenario, const Decision& decision, const Json& options) {
  const auto id = [&](auto index) {
    return static_cast<int>(index) < 0 ? Json() : options[static_cast<std::size_t>(index)]["id"];
  };
  const auto ids = [&](std::span<const std::size_t> indexes) {
    Json list = Json::array();
    for (const std::size_t index : indexes) list.push_back(id(index));
    return list;
  };
  Json written = numbers({{"margin", decision.margin}});
  written["objective"] = decision.objective == Objective::time ? "time" : "cost";
  written["winner"] = id(decision.winner);
  written["runner_up"] = id(decision.runner_up);
  written["order"] = ids(decision.order);
  written["ties"] = ids(decision.ties);
  Json& twins = written["twins"] = Json::object();
  for (const std::size_t index : decision.order) {
    if (decision.twin_of[index] >= 0) twins[id(index).get<std::string>()] = id(decision.twin_of[index]);
  }
  if (scenario.workload.is<Ongoing>()) written["months"] = number(demand_of(scenario.workload).end.value());
  if (decision.ruled_out >= 0)
    written["ruled_out"] = {{"option", id(decision.ruled_out)},
                            {"extra_usd", number(decision.cost_of_constraints.value())}};
  return written;
}

void complete_result(const Request& request, Json options, Json& result) {
  std::set<std::string> dates;
  for (const Json& option : options) {
    const Json& date = member(option, "price_as_of");
    if (date.is_string() && date != "undated") dates.insert(date.get<std::string>());
  }
  result["options"] = std::move(options);
  result["warnings"] = warnings_for(request.scenario);
  for (const std::string& warning : request.workspace.catalog.warnings) result["warnings"].push_back(warning);
  result["engine_version"] = kEngineVersion;
  result["prices"] = {{"oldest", dates.empty() ? Json() : Json(*dates.begin())},
                      {"newest", dates.empty() ? Json() : Json(*dates.rbegin())}};
  if (request.scenario.workload.is<OnModel>()) result["model"] = write_model(request.scenario.workload.architecture);
}

void write_remedies(const Request& request, std::size_t option, const Reason& reason, Json& into) {
  for (const Remedy& remedy : remedies_for(request.scenario, option, reason, request.workspace)) {
    into["remedies"].push_back(write_edit(request.scenario, remedy.input, remedy.value));
  }
}

Json write_offer(const Scenario& scenario, const Option& option, const Outcome& outcome, const OfferFacts& facts,
                 bool brief) {
  const Statement statement = outcome.ok() ? build_statement(scenario, option, outcome.fleet) : Statement{};
  Json offer = write_summary(scenario, option, outcome, statement);
  offer["label"] = label_of(option);
  offer["spec"] = write_spec(scenario, option, scenario.workload);
  if (outcome.ok()) offer["lines"] = brief ? Json::array() : write_lines(option, statement.ledger);
  write_caveats(outcome, facts.caveats, offer);
  if (facts.unlinked) offer["unlinked"] = true;
  if (facts.compared_as >= 0) offer["compared_as"] = id_or_null(scenario, facts.compared_as);
  return offer;
}

}  // namespace

Json evaluate_verb(const Request& request) {
  allow_keys(request.arguments, {"inputs"}, "", request.faults);
  const Scenario& scenario = request.scenario;
  const Comparison comparison = compare(scenario, request.workspace);
  const std::vector<std::string> labels = labels_of(scenario);
  Json options = Json::array();
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    const Outcome& outcome = comparison.outcomes[i];
    Json option = write_summary(scenario, scenario.options[i], outcome, comparison.statements[i]);
    option["label"] = labels[i];
    write_caveats(outcome, caveats_of(scenario, scenario.options[i], outcome, request.workspace.catalog), option);
    if (outcome.ok()) {
      option["lines"] = write_lines(scenario.options[i], comparison.statements[i].ledger);
      write_details(scenario, request.workspace, comparison, i, option);
    } else {
      write_remedies(request, i, *outcome.failure, option);
    }
    options.push_back(std::move(option));
  }
  Json result;
  result["cheapest"] = id_or_null(scenario, comparison.cheapest);
  result["decision"] = write_decision(scenario, comparison.decision, options);
  if (!scenario.finance.allowances.empty())
    result["decision"]["winner_without_allowances"] = id_or_null(scenario, comparison.winner_without_allowances);
  if (comparison.decision.objective == Objective::time) result["fastest"] = result["decision"]["winner"];
  if (scenario.workload.is<Ongoing>()) result["payback_against"] = id_or_null(scenario, comparison.payback_against);
  if (member(request.arguments, "inputs") == true)
    result["inputs"] = write_inputs(scenario, request.workspace.catalog, comparison.outcomes);
  complete_result(request, std::move(options), result);
  return result;
}

Json recommend_verb(const Request& request) {
  constexpr std::array kRoles{"market", "same_software", "trainium", "h100", "owned", "api"};
  const Shortlist list = shortlist_for(request.scenario, request.workspace, request.faults);
  if (request.faults.any()) return nullptr;
  Json result = evaluate_verb({request.document, request.arguments, list.scenario, request.workspace, request.faults});
  for (std::size_t i = 0; i < list.roles.size(); ++i) {
    const Option& option = list.scenario.options[i];
    Json& written = result["options"][i];
    for (const Role role : list.roles[i]) written["roles"].push_back(kRoles.at(static_cast<std::size_t>(role)));
    if (option.as<OptionBase>()->suggested.on())
      written["spec"] = write_spec(list.scenario, option, list.scenario.workload);
  }
  return result;
}

Json rank_verb(const Request& request) {
  allow_keys(request.arguments, {"brief"}, "", request.faults);
  const Scenario& scenario = request.scenario;
  const bool brief = member(request.arguments, "brief") == true;
  Json offers = Json::array();
  const Ranking ranking =
      rank_offers(scenario, request.workspace, [&](const auto& option, const auto& outcome, const auto& facts) {
        offers.push_back(write_offer(scenario, option, outcome, facts, brief));
      });
  const auto id = [&](int index) { return index < 0 ? Json() : offers[static_cast<std::size_t>(index)]["id"]; };
  Json result;
  result["cheapest"] = id(decide({}, ranking.outcomes, Objective::cost).winner);
  result["decision"] = write_decision(scenario, decide({}, ranking.outcomes, objective_of(scenario)), offers);
  result["better_offer"] =
      ranking.better_offer < 0 ? Json() : Json{{"id", id(ranking.better_offer)}, {"saving", ranking.saving}};

  std::vector<std::pair<double, std::size_t>> by_cost;
  by_cost.reserve(offers.size());
  for (const Outcome& outcome : ranking.outcomes)
    by_cost.emplace_back(known_or(outcome.cost.present.value(), kUnlimited), by_cost.size());
  std::sort(by_cost.begin(), by_cost.end());
  Json options = Json::array();
  for (const auto& [present, index] : by_cost) options.push_back(std::move(offers[index]));
  complete_result(request, std::move(options), result);
  if (const auto* run = scenario.workload.as<Run>(); run != nullptr && known(run->hours))
    result["warnings"].push_back(
        "Each offer has as many accelerators as your option, but an hour on another chip is not the same work.");
  return result;
}

}  // namespace flopcost

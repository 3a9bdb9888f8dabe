#include <algorithm>

#include "api/read_arguments.hpp"
#include "api/text/text.hpp"
#include "api/write_parts.hpp"
#include "base/text.hpp"
#include "explore/break_even.hpp"
#include "explore/sweep.hpp"

namespace flopcost {
namespace {

/// The sweep that an earlier answer holds, or an empty one.
Sweep read_earlier(const Request& request) {
  const Json& earlier = member(request.arguments, "after");
  if (earlier.is_null()) return {};
  const Json& options = member(earlier, "options");
  const std::size_t length = member(earlier, "values").size();
  const auto is_list = [&](const char* key) { return member(earlier, key).is_array(); };
  if (!is_list("options") || options.size() != request.scenario.options.size() || length > kMostSteps ||
      !is_list("cheapest") || !is_list("winner") || !is_list("crossings")) {
    request.faults.add("after", "This must be an earlier answer of the same sweep.");
    return {};
  }
  Sweep sweep{.values = read_curve(member(earlier, "values"), length, "after.values", request.faults)};
  if (!std::all_of(sweep.values.begin(), sweep.values.end(), [](double value) { return known(value); }))
    request.faults.add("after.values", "Every value must be a number.");
  for (const Json& option : options)
    sweep.present.push_back(read_curve(member(option, "present_usd"), length, "after.options", request.faults));
  return sweep;
}

void explain_no_tie(const Request& request, const Field& field, Lead throughout, std::size_t cheaper, Json& into) {
  if (throughout == Lead::neither) {
    into["reason_code"] = "never_compared";
    into["reason"] = "There is no value at which both options have a price.";
  } else if (throughout == Lead::equal) {
    into["reason_code"] = "always_equal";
    into["reason"] = "The two cost the same at every value.";
  } else {
    into["reason_code"] = "always_cheaper";
    into["reason"] = join({labels_of(request.scenario)[cheaper], " is the cheaper wherever both have a price, from ",
                           format_number(field.min), " to ", format_number(field.max), "."});
  }
}

}  // namespace

Json sweep_verb(const Request& request) {
  allow_keys(request.arguments, {"input", "with", "from", "to", "steps", "values", "after"}, "", request.faults);
  const std::optional<Lever> lever = read_lever(request, "input", "with");
  if (!lever) return nullptr;
  const std::vector<double> values = read_steps(request, *lever->input.field);
  Sweep sweep = read_earlier(request);
  if (request.faults.any()) return nullptr;
  const Scenario& scenario = request.scenario;
  const std::size_t from = sweep.values.size();
  Editor editor(scenario, request.workspace.catalog);
  extend(sweep, scenario, editor, request.workspace, *lever, values);

  Json answer = by_option(scenario, [&](std::size_t i) {
    return Json{{"present_usd", number_list(sweep.present[i])}};
  });
  answer["values"] = number_list(sweep.values);
  for (const char* key : {"cheapest", "winner", "crossings"})
    answer[key] = from > 0 ? request.arguments["after"][key] : Json::array();
  for (const int option : sweep.cheapest) answer["cheapest"].push_back(id_or_null(scenario, option));
  for (const int option : sweep.winner) answer["winner"].push_back(id_or_null(scenario, option));
  for (const CurveCrossing& crossing : crossings_of(sweep, from, request.scenario, editor, request.workspace, *lever)) {
    const auto [first, second] = std::minmax(crossing.lower, crossing.higher);
    answer["crossings"].push_back(numbers({{"value", crossing.x}, {"present_usd", crossing.y}}));
    answer["crossings"].back()["between"] = ids_of(scenario, {static_cast<int>(first), static_cast<int>(second)});
  }
  return answer;
}

Json map_verb(const Request& request) {
  allow_keys(request.arguments, {"x_input", "x_with", "x", "y_input", "y_with", "y"}, "", request.faults);
  const std::optional<Lever> across = read_lever(request, "x_input", "x_with");
  const std::optional<Lever> up = read_lever(request, "y_input", "y_with");
  if (!across || !up) return nullptr;
  const std::vector<double> x = read_values(request, *across->input.field, "x");
  const std::vector<double> y = read_values(request, *up->input.field, "y");
  if (across->holds(up->input) || up->holds(across->input))
    request.faults.add("y_input", "A map needs two different inputs.");
  if (x.size() * y.size() > kMostMapCells)
    request.faults.add("y", join({"A map may have at most ", format_number(kMostMapCells), " cells."}));
  if (request.faults.any()) return nullptr;
  Json answer{{"x", number_list(x)}, {"y", number_list(y)}};
  Editor editor(request.scenario, request.workspace.catalog);
  for (const double value : y) {
    editor.set(*up, value);
    Sweep row;
    extend(row, request.scenario, editor, request.workspace, *across, x);
    std::vector<double> lowest(x.size(), kUnknown);
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (row.cheapest[i] >= 0) lowest[i] = row.present[static_cast<std::size_t>(row.cheapest[i])][i];
    }
    answer["cheapest"].push_back(ids_of(request.scenario, row.cheapest));
    answer["winner"].push_back(ids_of(request.scenario, row.winner));
    answer["present_usd"].push_back(number_list(lowest));
  }
  return answer;
}

Json break_even_verb(const Request& request) {
  allow_keys(request.arguments, {"input", "with", "between"}, "", request.faults);
  const Scenario& scenario = request.scenario;
  const std::optional<Lever> lever = read_lever(request, "input", "with");
  const Json& between = member(request.arguments, "between");
  if (!between.is_array() || between.size() != 2 || between[0] == between[1]) {
    request.faults.add("between", "This must name two different options.");
    return nullptr;
  }
  const std::size_t first = read_option_id(request, between[0], "between");
  const std::size_t second = read_option_id(request, between[1], "between");
  if (!lever || request.faults.any()) return nullptr;

  const BreakEven found = break_even(scenario, request.workspace, *lever, first, second);
  Json answer{{"value", number(found.value)}, {"crossings", Json::array()}};
  for (const Crossing& crossing : found.crossings) {
    answer["crossings"].push_back({{"value", crossing.value},
                                   {"cheaper_below", between[crossing.first_wins_above ? 1 : 0]},
                                   {"cheaper_above", between[crossing.first_wins_above ? 0 : 1]}});
  }
  for (const Stretch& stretch : found.stretches) {
    Json written = numbers({{"from", stretch.from}, {"to", stretch.to}});
    written["cheaper"] = stretch.lead <= Lead::second ? between[stretch.lead == Lead::first ? 0 : 1] : Json();
    written["equal"] = stretch.lead == Lead::equal;
    answer["stretches"].push_back(std::move(written));
  }
  if (!known(found.value))
    explain_no_tie(request, *lever->input.field, found.throughout, found.throughout == Lead::first ? first : second,
                   answer);
  return answer;
}

Json crossings_verb(const Request& request) {
  allow_keys(request.document, {"x", "series"}, "", request.faults);
  const Json& series = member(request.document, "series");
  const std::size_t length = member(request.document, "x").size();
  if (!series.is_array() || series.size() > kMostOptions || length > kMostSteps) {
    request.faults.add("series", join({"This must be a list of at most ", format_number(kMostOptions),
                                       " lines of at most ", format_number(kMostSteps), " points."}));
    return nullptr;
  }
  const std::vector<double> x = read_curve(member(request.document, "x"), length, "x", request.faults);
  if (!std::all_of(x.begin(), x.end(), [](double value) { return known(value); }))
    request.faults.add("x", "Every value must be a number.");
  std::vector<Curve> curves;
  for (const Json& line : series) {
    const std::string path = child_path("series", std::to_string(curves.size()));
    if (!member(line, "id").is_string()) request.faults.add(path + ".id", "Each line needs an id.");
    curves.push_back(read_curve(member(line, "y"), length, path + ".y", request.faults));
  }
  if (request.faults.any()) return nullptr;
  Json answer{{"crossings", Json::array()}};
  for (const CurveCrossing& crossing : find_crossings(x, curves)) {
    answer["crossings"].push_back({{"x", number(crossing.x)},
                                   {"y", number(crossing.y)},
                                   {"lower", series[crossing.lower]["id"]},
                                   {"higher", series[crossing.higher]["id"]}});
  }
  return answer;
}

}  // namespace flopcost

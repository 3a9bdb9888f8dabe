#include <algorithm>
#include <cmath>

#include "analysis/chosen.hpp"
#include "analysis/insights.hpp"
#include "analysis/notes.hpp"
#include "analysis/sensitivity.hpp"
#include "analysis/serving_curves.hpp"
#include "analysis/simulate.hpp"
#include "analysis/size_job.hpp"
#include "api/verbs.hpp"
#include "api/write_parts.hpp"
#include "base/text.hpp"

namespace flopcost {
namespace {

std::optional<Address> read_input(const Request& request, const Json& path, const char* key) {
  if (path.is_string())
    return find_number(request.scenario, request.bench.catalog, path.get<std::string>(), key, request.faults);
  request.faults.add(key, "This must be the path of an input, such as \"workload.utilization\".");
  return std::nullopt;
}

/// The input under `key`, and those that `with_key` lists as moving with it.
std::optional<Lever> read_lever(const Request& request, const char* key, const char* with_key) {
  const std::optional<Address> input = read_input(request, member(request.arguments, key), key);
  if (!input) return std::nullopt;
  Lever lever{*input, {}};
  const Json& others = member(request.arguments, with_key);
  if (!others.is_null() && (!others.is_array() || others.size() > 2 * request.scenario.options.size())) {
    request.faults.add(with_key, "This must be a list of paths: the same input of other options.");
    return std::nullopt;
  }
  for (const Json& path : others) {
    const std::optional<Address> other = read_input(request, path, with_key);
    if (!other) return std::nullopt;
    if (other->field != input->field)
      request.faults.add(with_key, join({dump_json(path), " must be the same input of another option."}));
    lever.with.push_back(*other);
  }
  return lever;
}

double read_value(const Request& request, const Field& field, const Json& value, const char* key) {
  const double read = read_number(value, -1e18, 1e18, key, request.faults);
  if (known(read) && (read < field.min || read > field.max)) request.faults.add(key, limit_fault(field, read));
  return read;
}

std::vector<double> read_values(const Request& request, const Field& field, const char* key) {
  const Json& list = member(request.arguments, key);
  if (!list.is_array() || list.empty() || list.size() > kMostSteps) {
    request.faults.add(key, join({"This must be a list of 1 to ", spell(kMostSteps), " numbers."}));
    return {};
  }
  std::vector<double> values;
  values.reserve(list.size());
  for (const Json& value : list) values.push_back(snap(field, read_value(request, field, value, key)));
  return values;
}

std::vector<double> read_steps(const Request& request, const Field& field) {
  if (request.arguments.contains("values")) return read_values(request, field, "values");
  const double from = read_value(request, field, member(request.arguments, "from"), "from");
  const double to = read_value(request, field, member(request.arguments, "to"), "to");
  const double steps = read_whole(member(request.arguments, "steps"), 1, kMostSteps, "steps", request.faults);
  std::vector<double> values(static_cast<std::size_t>(known_or(steps, 0)));
  for (std::size_t step = 0; step < values.size(); ++step) {
    values[step] = snap(field, std::lerp(from, to, static_cast<double>(step) / std::max(1.0, steps - 1)));
  }
  return values;
}

std::size_t read_option_id(const Request& request, const Json& id) {
  std::vector<std::string_view> ids;
  for (const Option& option : request.scenario.options) {
    if (id == option.id) return ids.size();
    ids.emplace_back(option.id);
  }
  request.faults.add("between", join({"No option has the id ", dump_json(id).substr(0, 60), ".",
                                      suggestion(id.is_string() ? id.get<std::string>() : "", ids)}));
  return 0;
}

Json ids_of(const Scenario& scenario, const std::vector<int>& options) {
  Json ids = Json::array();
  for (const int option : options) ids.push_back(id_or_null(scenario, option));
  return ids;
}

/// `{options: [{id, ...}]}`, with what `write(index)` gives for each.
template <class Write>
Json by_option(const Scenario& scenario, Write write) {
  Json options = Json::array();
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    options.push_back(write(i));
    options.back()["id"] = scenario.options[i].id;
  }
  Json answer;
  answer["options"] = std::move(options);
  return answer;
}

bool expect_workload(const Request& request, WorkloadKind kind) {
  if (request.scenario.workload.is(kind)) return true;
  request.faults.add("workload.kind", join({"This needs a workload of kind ",
                                            in_quotes(kWorkloadNames.at(static_cast<std::size_t>(kind))), "."}));
  return false;
}

Json write_flip(const Scenario& scenario, const Flip& flip) {
  Json written = numbers({{"value", flip.value}, {"current", flip.current}});
  written["kind"] = flip.kind;
  written["option"] = scenario.options[flip.option].id;
  written["against"] = scenario.options[flip.against].id;
  written["path"] = flip.input.path(scenario);
  written["wins"] = flip.wins_above ? "above" : "below";
  if (known(flip.usd_per_accelerator_hour)) written["usd_per_accelerator_hour"] = flip.usd_per_accelerator_hour;
  if (known(flip.runs)) written.update(numbers({{"runs", flip.runs}, {"months", flip.months}}));
  return written;
}

}  // namespace

Json sweep_verb(const Request& request) {
  allow_keys(request.arguments, {"input", "with", "from", "to", "steps", "values"}, "", request.faults);
  const std::optional<Lever> lever = read_lever(request, "input", "with");
  if (!lever) return nullptr;
  const std::vector<double> values = read_steps(request, *lever->input.field);
  if (request.faults.any()) return nullptr;
  const Scenario& scenario = request.scenario;
  const Sweep swept = sweep(scenario, request.bench, *lever, values);
  Json answer = by_option(scenario, [&](std::size_t i) {
    return Json{{"present_usd", number_list(swept.present[i])}};
  });
  answer["values"] = number_list(values);
  answer["cheapest"] = ids_of(scenario, swept.cheapest);
  Json& crossings = answer["crossings"] = Json::array();
  for (const SweepCrossing& crossing : swept.crossings) {
    crossings.push_back(numbers({{"value", crossing.value}, {"present_usd", crossing.present}}));
    crossings.back()["between"] =
        ids_of(scenario, {static_cast<int>(crossing.first), static_cast<int>(crossing.second)});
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
    request.faults.add("y", join({"A map may have at most ", spell(kMostMapCells), " cells."}));
  if (request.faults.any()) return nullptr;
  Json answer{{"x", number_list(x)}, {"y", number_list(y)}};
  WhatIf row(request.scenario, request.bench);
  for (const double value : y) {
    row.state(*up, value);
    const Sweep swept = sweep(row.scenario(), request.bench, *across, x);
    std::vector<double> lowest;
    for (std::size_t i = 0; i < x.size(); ++i)
      lowest.push_back(swept.cheapest[i] < 0 ? kUnknown
                                             : swept.present[static_cast<std::size_t>(swept.cheapest[i])][i]);
    answer["cheapest"].push_back(ids_of(request.scenario, swept.cheapest));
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
  const std::size_t first = read_option_id(request, between[0]);
  const std::size_t second = read_option_id(request, between[1]);
  if (!lever || request.faults.any()) return nullptr;

  const Field& field = *lever->input.field;
  const double current = effective_value(scenario, lever->input, evaluate(scenario, request.bench));
  const BreakEven found = break_even(scenario, request.bench, *lever, first, second, current);
  const double near = known_or(current, known_or((field.usual_min + field.usual_max) / 2, field.min));
  double nearest = kUnknown;
  Json crossings = Json::array();
  for (const Crossing& crossing : found.crossings) {
    if (!(distance(nearest, near) <= distance(crossing.value, near))) nearest = crossing.value;
    crossings.push_back({{"value", crossing.value},
                         {"cheaper_below", between[crossing.first_wins_above ? 1 : 0]},
                         {"cheaper_above", between[crossing.first_wins_above ? 0 : 1]}});
  }
  Json answer{{"value", number(nearest)}, {"crossings", std::move(crossings)}};
  if (known(nearest)) return answer;
  answer["reason"] = !found.ever_compared ? "There is no value at which both options have a price."
                     : found.always_cheaper < 0
                         ? "The two cost the same at every value."
                         : join({labels_of(scenario)[static_cast<std::size_t>(found.always_cheaper)],
                                 " is the cheaper wherever both have a price, from ", spell(field.min), " to ",
                                 spell(field.max), "."});
  return answer;
}

Json simulate_verb(const Request& request) {
  allow_keys(request.arguments, {"draws"}, "", request.faults);
  const double draws = read_whole(member(request.arguments, "draws"), 1, kMostDraws, "draws", request.faults);
  if (draws * static_cast<double>(request.scenario.options.size()) > kMostDrawnCosts) {
    request.faults.add("draws", join({"Draws times options may be at most ", spell(kMostDrawnCosts), "."}));
  }
  if (request.faults.any()) return nullptr;
  const Simulation simulation = simulate(request.scenario, request.bench, static_cast<int>(draws));
  Json answer = by_option(request.scenario, [&](std::size_t i) {
    const Odds& odds = simulation.options[i];
    Json written = numbers({{"p10_usd", odds.p10},
                            {"p50_usd", odds.p50},
                            {"p90_usd", odds.p90},
                            {"chance_cheapest", odds.chance_cheapest}});
    if (known(odds.chance_late)) written["chance_late"] = odds.chance_late;
    return written;
  });
  answer["draws"] = number(draws);
  answer["leader"] = id_or_null(request.scenario, simulation.leader);
  answer["too_close"] = simulation.too_close;
  return answer;
}

Json sensitivity_verb(const Request& request) {
  const Scenario& scenario = request.scenario;
  const Sensitivity found = sensitivity(scenario, request.bench);
  Json answer = numbers({{"gap_usd", found.gap}});
  answer["between"] = found.second < 0 ? Json() : ids_of(scenario, {found.first, found.second});
  Json& inputs = answer["inputs"] = Json::array();
  for (const Swing& swing : found.swings) {
    inputs.push_back(numbers({{"value", known_or(swing.address.input(scenario), (swing.low + swing.high) / 2)},
                              {"low", swing.low},
                              {"high", swing.high},
                              {"gap_at_low_usd", swing.gap_at_low},
                              {"gap_at_high_usd", swing.gap_at_high}}));
    inputs.back()["path"] = swing.address.path(scenario);
    inputs.back()["label"] = swing.address.field->label;
  }
  return answer;
}

Json insights_verb(const Request& request) {
  const Insights insights = find_insights(request.scenario, request.bench);
  Json answer{{"flips", Json::array()}, {"pilot", nullptr}};
  for (const Flip& flip : insights.flips) answer["flips"].push_back(write_flip(request.scenario, flip));
  if (!insights.pilot) return answer;
  const Pilot& pilot = *insights.pilot;
  const Json flip = write_flip(request.scenario, pilot.flip);
  answer["pilot"] = numbers({{"must_reach", pilot.flip.value},
                             {"estimate", pilot.flip.current},
                             {"nodes", pilot.nodes},
                             {"hours", pilot.hours},
                             {"cost_usd", pilot.cost}});
  for (const char* key : {"option", "against", "path"}) answer["pilot"][key] = flip[key];
  return answer;
}

Json fleets_verb(const Request& request) {
  if (!expect_workload(request, WorkloadKind::training)) return nullptr;
  const Scenario& scenario = request.scenario;
  return by_option(scenario, [&](std::size_t i) {
    Json fleets = Json::array();
    const Outcome outcome = evaluate_option(scenario, scenario.options[i], request.bench);
    for (const FleetPoint& point : fleet_curve(scenario, scenario.options[i], outcome, request.bench.speeds)) {
      fleets.push_back(numbers({{"nodes", point.fleet.nodes},
                                {"days", point.elapsed_hours / kHoursPerDay},
                                {"total_usd", point.cost.total},
                                {"present_usd", point.cost.present}}));
      fleets.back()["allowed"] = point.allowed;
    }
    return Json{{"fleets", std::move(fleets)}};
  });
}

Json serving_curves_verb(const Request& request) {
  if (!expect_workload(request, WorkloadKind::inference)) return nullptr;
  const auto by_context = cost_by_context(request.scenario, request.bench);
  const auto by_latency = cost_by_latency(request.scenario, request.bench);
  return by_option(request.scenario, [&](std::size_t i) {
    Json curves;
    for (const ServingPoint& point : by_context[i]) {
      curves["by_context"].push_back(
          numbers({{"input_len", point.value}, {"fewest_chips", point.fewest_chips}, {"ttft_ms", point.ttft_ms}}));
      curves["by_context"].back()["prices"] = write_token_prices(point.prices);
    }
    for (const ServingPoint& point : by_latency[i])
      curves["by_latency"].push_back({{"tpot_ms", point.value}, {"prices", write_token_prices(point.prices)}});
    return curves;
  });
}

}  // namespace flopcost

#include "api/read_arguments.hpp"
#include "api/write_parts.hpp"
#include "base/text.hpp"
#include "explore/insights.hpp"
#include "explore/sensitivity.hpp"
#include "explore/serving_curves.hpp"
#include "explore/simulate.hpp"
#include "plan/size_job.hpp"

namespace flopcost {
namespace {

constexpr std::array kFlipKinds{"throughput", "utilization", "price", "traffic", "runs"};
constexpr std::array kHingeKinds{"resale", "old_price", "repricing"};
constexpr std::array kGrades{"clear", "probable", "toss_up"};

Json write_pair(const Scenario& scenario, std::size_t option, std::size_t against, const Address& input) {
  return {{"option", scenario.options[option].id},
          {"against", scenario.options[against].id},
          {"path", input.path(scenario)}};
}

/// What a flip and its pilot both say.
Json write_claim(const Scenario& scenario, const Flip& flip) {
  Json written = write_pair(scenario, flip.option, flip.against, flip.lever.input);
  written["with"] = paths_of(scenario, flip.lever.with);
  written["wins"] = flip.turn.wins_above ? "above" : "below";
  return written;
}

Json write_flip(const Scenario& scenario, const Flip& flip) {
  Json written = write_claim(scenario, flip);
  written["kind"] = kFlipKinds.at(static_cast<std::size_t>(flip.kind));
  written.update(numbers({{"value", flip.turn.value},
                          {"current", flip.current},
                          {"until", flip.turn.until},
                          {"unsettled_from", flip.turn.unsettled_from}}));
  if (known(flip.usd_per_accelerator_hour)) written["usd_per_accelerator_hour"] = flip.usd_per_accelerator_hour;
  if (known(flip.runs)) written.update(numbers({{"runs", flip.runs}, {"months", flip.months}}));
  return written;
}

Json write_hinge(const Scenario& scenario, const Hinge& hinge) {
  Json written = numbers({{"present_usd", hinge.present}});
  written["kind"] = kHingeKinds.at(static_cast<std::size_t>(hinge.kind));
  written["option"] = scenario.options[hinge.option].id;
  written["winner"] = scenario.options[hinge.winner].id;
  if (known(hinge.share)) written["share"] = hinge.share;
  for (const auto& [input, value] : hinge.edits) written["edits"].push_back(write_edit(scenario, input, value));
  return written;
}

}  // namespace

Json simulate_verb(const Request& request) {
  allow_keys(request.arguments, {"draws"}, "", request.faults);
  const double draws = read_whole(member(request.arguments, "draws"), 1, kMostDraws, "draws", request.faults);
  if (draws * static_cast<double>(request.scenario.options.size()) > kMostDrawnCosts) {
    request.faults.add("draws", join({"Draws times options may be at most ", format_number(kMostDrawnCosts), "."}));
  }
  if (request.faults.any()) return nullptr;
  const Simulation simulation = simulate(request.scenario, request.workspace, static_cast<int>(draws));
  Json answer = by_option(request.scenario, [&](std::size_t i) {
    const Odds& odds = simulation.options[i];
    Json written = numbers({{"p10_usd", odds.p10},
                            {"p25_usd", odds.p25},
                            {"p50_usd", odds.p50},
                            {"p75_usd", odds.p75},
                            {"chance_wins", odds.chance_wins},
                            {"p90_usd", odds.p90},
                            {"chance_cheapest", odds.chance_cheapest}});
    written["typical"] = odds.typical;
    for (const auto& [key, value] : {std::pair{"chance_late", odds.chance_late},
                                     {"chance_over_budget", odds.chance_over_budget},
                                     {"p50_finish_day", odds.p50_finish_day},
                                     {"p90_finish_day", odds.p90_finish_day}}) {
      if (std::isfinite(value)) written[key] = value;
    }
    return written;
  });
  answer["draws"] = number(draws);
  answer["leader"] = id_or_null(request.scenario, simulation.leader);
  answer["winner"] = id_or_null(request.scenario, simulation.winner);
  answer["grade"] = kGrades.at(static_cast<std::size_t>(simulation.grade));
  answer["too_close"] = simulation.too_close;
  return answer;
}

Json sensitivity_verb(const Request& request) {
  const Scenario& scenario = request.scenario;
  const Sensitivity found = sensitivity(scenario, request.workspace);
  Json answer = numbers({{"gap_usd", found.gap}});
  answer["between"] = found.second < 0 ? Json() : ids_of(scenario, {found.first, found.second});
  Json& inputs = answer["inputs"] = Json::array();
  for (const Swing& swing : found.swings) {
    inputs.push_back(numbers({{"value", known_or(swing.address.input(scenario).value, (swing.low + swing.high) / 2)},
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
  const Insights insights = find_insights(request.scenario, request.workspace);
  const Scenario& scenario = request.scenario;
  Json answer{{"flips", Json::array()}, {"nevers", Json::array()}, {"hinges", Json::array()}, {"pilot", nullptr}};
  for (const Hinge& hinge : insights.hinges) answer["hinges"].push_back(write_hinge(scenario, hinge));
  for (const Flip& flip : insights.flips) answer["flips"].push_back(write_flip(scenario, flip));
  for (const Never& never : insights.nevers) {
    Json written = write_pair(scenario, never.option, never.against, never.input);
    written["kind"] = kFlipKinds.at(static_cast<std::size_t>(never.kind));
    written.update(numbers({{"from", never.input.field->min}, {"to", never.input.field->max}}));
    answer["nevers"].push_back(std::move(written));
  }
  if (const std::optional<Pilot>& pilot = insights.pilot) {
    answer["pilot"] = write_claim(scenario, pilot->flip);
    answer["pilot"].update(numbers({{"must_reach", pilot->flip.turn.value},
                                    {"estimate", pilot->flip.current},
                                    {"nodes", pilot->nodes},
                                    {"hours", pilot->length},
                                    {"cost_usd", pilot->cost},
                                    {"porting_usd", pilot->porting}}));
  }
  return answer;
}

Json fleets_verb(const Request& request) {
  if (!expect_workload(request, Training::kName)) return nullptr;
  const Scenario& scenario = request.scenario;
  return by_option(scenario, [&](std::size_t i) {
    Json fleets = Json::array();
    const Outcome outcome = evaluate_option(scenario, scenario.options[i], request.workspace);
    for (const FleetPoint& point : fleet_curve(scenario, scenario.options[i], outcome, request.workspace.speeds)) {
      fleets.push_back(numbers({{"nodes", point.fleet.nodes},
                                {"days", to_days(point.elapsed)},
                                {"total_usd", point.cost.total},
                                {"present_usd", point.cost.present}}));
      fleets.back()["allowed"] = point.allowed();
    }
    return Json{{"fleets", std::move(fleets)}};
  });
}

Json serving_curves_verb(const Request& request) {
  if (!expect_workload(request, Inference::kName)) return nullptr;
  const auto by_context = cost_by_context(request.scenario, request.workspace);
  const auto by_latency = cost_by_latency(request.scenario, request.workspace);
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

#include "api/write_option.hpp"

#include <algorithm>

#include "api/text/text.hpp"
#include "api/write_money.hpp"
#include "api/write_parts.hpp"
#include "base/text.hpp"
#include "plan/order_book.hpp"
#include "plan/schedule.hpp"

namespace flopcost {
namespace {

constexpr std::array kUnitNames{
    "node-hours", "nodes",    "node-months", "node-years",     "accelerator-years", "hours",
    "years",      "lump sum", "GB",          "GB-months",      "thousand requests", "metric-months",
    "kWh",        "kW",       "kW-months",   "engineer-years", "million tokens",    "days",
    "USD"};
static_assert(kUnitNames.size() == static_cast<std::size_t>(Unit::usd) + 1);

void write_price_date(const Input& price, Json& into) {
  if (known(price) && price.source != nullptr && !price.source->as_of.empty())
    into["price_as_of"] = price.source->as_of;
}

void write_machine(const Option& option, Json& into) {
  const Source& source = option.base();
  into["accelerator"] = source.chip().id;
  into["accelerator_name"] = source.chip().name;
  const auto* rental = source.as<Rental>();
  write_price_date(main_price(source), into);
  write_contract(source, into);
  if (!option.only<Rental>()) return;
  if (!rental->provider.value.empty()) into["provider"] = rental->provider.value;
  if (rental->instance.stated) into["instance"] = rental->instance.value;
  if (!rental->region.value.empty()) into["region"] = rental->region.value;
  into["purchase"] = kPurchaseNames.at(static_cast<std::size_t>(rental->purchase.get()));
  if (const auto* commitment = source.as<Commitment>()) into["term_months"] = number(commitment->term_months.value);
  if (rental->marketplace.on()) into["marketplace"] = true;
  if (rental->listing != nullptr && rental->listing->standalone) into["standalone"] = true;
}

void write_reason(const Scenario& scenario, const Option& option, const Reason& reason, Json& into) {
  into["reason"] = sentence_for(reason, scenario);
  into["reason_code"] = code_of(reason.why);
  Json& figures = into["reason_figures"] = Json::object();
  for (const auto& [name, value] : reason.figures) {
    if (std::isfinite(value) && !(name == "largest" && value == 0)) figures[name] = number(value);
  }
  if (reason.missing == nullptr) return;
  into["missing"] = reason.missing->path(reason.source != nullptr ? Owner(scenario, option, *reason.source)
                                                                  : Owner(scenario, option));
}

}  // namespace

Json write_summary(const Scenario& scenario, const Option& option, const Outcome& outcome, const Statement& statement) {
  Json summary = numbers({{"total_usd", outcome.cost.total}, {"present_usd", outcome.cost.present}});
  const auto put = [&](const char* key, AnyNumber value) { summary[key] = number(value.value); };
  summary["id"] = option.id;
  summary["kind"] = option.kind_name();
  summary["status"] = outcome.ok() ? "ok" : outcome.failure->incomplete() ? "incomplete" : "infeasible";
  if (const auto* api = option.as<Api>()) {
    write_price_date(api->usd_per_million_output_tokens, summary);
    if (api->provider.stated) summary.update({{"provider", api->provider.value}, {"provider_name", api->seller_name}});
  } else if (!option.is<Planned>()) {
    write_machine(option, summary);
  }
  if (!outcome.ok()) {
    write_reason(scenario, option, *outcome.failure, summary);
    if (known(outcome.ruled_out_present)) put("ruled_out_present_usd", outcome.ruled_out_present);
    return summary;
  }
  const Fleet& fleet = outcome.fleet;
  const auto [low, high] = cost_at_speed_limits(scenario, option, outcome);
  if (outcome.cost.price != outcome.cost.total) put("price_usd", outcome.cost.price);
  put("low_usd", low);
  put("high_usd", high);
  put("nodes", fleet.nodes);
  double accelerators = 0;
  for (const Source& source : option.sources())
    accelerators += fleet.nodes_of(option, source) * source.node.accelerators_per_node;
  put("accelerators", fleet.orders != nullptr ? fleet.orders->most_accelerators : accelerators);
  if (option.is<Hybrid>()) put("base_nodes", fleet.base_nodes);
  if (std::optional<Reason> condition = outcome.condition) {
    summary["conditional"] = true;
    if (condition->why == Why::needs_other_work)
      condition->figures.emplace_back("committed_usd", statement.ledger.committed().value());
    write_reason(scenario, option, *condition, summary);
  }
  std::visit(Cases{[&](const JobTime& time) {
                     put("hours", time.running);
                     put("days", to_days(time.elapsed));
                     put("start_day", to_days(waits_of(option, fleet).all));
                     put("finish_day", to_days(outcome.finish));
                     put("goodput", time.goodput.share);
                     if (fleet.job().booked > Hours(0)) put("booked_days", to_days(fleet.job().booked));
                     if (time.goodput.interval != kUnlimited) put("checkpoint_interval_minutes", time.goodput.interval);
                   },
                   [&](const OngoingFigures& figures) {
                     put("monthly_usd", figures.monthly);
                     if (figures.token_prices) summary["token_prices"] = write_token_prices(figures.token_prices);
                   }},
             statement.work);
  return summary;
}

void write_caveats(const Outcome& outcome, const Caveats& caveats, Json& into) {
  into["dependable"] = is_dependable(outcome, caveats);
  for (const auto& [name, applies] : {std::pair{"spot", caveats.spot},
                                      {"marketplace", caveats.marketplace},
                                      {"conditional", caveats.conditional},
                                      {"unlinked", caveats.unlinked},
                                      {"unknown_fabric", caveats.unknown_fabric},
                                      {"old_price", caveats.old_price},
                                      {"unproven_software", !caveats.unproven.empty()}}) {
    if (applies) into["caveats"].push_back(name);
  }
  for (const std::string_view what : caveats.unproven) into["unproven"].push_back(what);
}

Json write_lines(const Option& option, const Ledger& ledger) {
  Json lines = Json::array();
  for (const Line& line : lines_of(ledger)) {
    const bool whole = line.part == Part::whole;
    const std::span<const Source> sources = option.sources();
    const auto source = std::find_if(sources.begin(), sources.end(),
                                     [&](const Source& one) { return part_of(option, one) == line.part; });
    const std::string_view part = whole ? "" : source->id();
    Json written = numbers({{"quantity", line.quantity}, {"rate_usd", line.rate}, {"amount_usd", line.amount()}});
    written["id"] = whole ? std::string(line.kind->id) : join({part, ".", line.kind->id});
    written["label"] = whole ? std::string(line.kind->label) : join({line.kind->label, " (", part, ")"});
    written["category"] = name_of(line.kind->category);
    written["unit"] = kUnitNames.at(static_cast<std::size_t>(line.unit));
    written["dimension"] = name_of(dimension_of(line.unit));
    written["capital"] = line.kind->capital;
    write_source(line.source, written);
    lines.push_back(std::move(written));
  }
  return lines;
}

}  // namespace flopcost

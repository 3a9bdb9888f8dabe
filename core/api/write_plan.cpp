#include "api/write_plan.hpp"

#include <algorithm>

#include "api/text/text.hpp"
#include "api/write_parts.hpp"
#include "decide/plan_review.hpp"
#include "plan/plan_orders.hpp"
#include "plan/tariff.hpp"

namespace flopcost {
namespace {

class PlanWriter {
 public:
  PlanWriter(const Scenario& scenario, const Option& option, const OrderBook& book)
      : scenario_(scenario),
        book_(book),
        planning_(scenario.workload, option, *book.abilities, timeline_of(scenario.workload)),
        sources_(option.sources()),
        months_(static_cast<std::size_t>(round_up(planning_.timeline.end.value()))),
        probe_(planning_, market_of(scenario)),
        held_(planning_.held(book.nodes)),
        taken_(planning_.timeline.parts.size(), sources_.size()),
        loads_(loads_of(planning_, book, months_, &taken_)) {}

  Json orders() {
    Json list = Json::array();
    for (std::size_t month = 0; month < months_; ++month) {
      for (std::size_t source = 0; source < sources_.size(); ++source) {
        const double nodes = book_.nodes[source][month];
        if (nodes > 0) list.push_back(order(source, planning_.order(source, month, nodes), nullptr));
        for (const Booking& run : book_.runs) {
          if (run.source == source && run.month == month && run.booked > Hours(0))
            list.push_back(order(source, {planning_.timeline.month(month).from, run.nodes, run.booked}, &run));
        }
      }
    }
    return list;
  }

  [[nodiscard]] Json sources() const {
    Scenario plain;
    for (const Source& source : sources_) plain.options.push_back({std::string(source.id()), source});
    const std::vector<std::string> labels = labels_of(plain);
    Json list = Json::array();
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      const Source& source = sources_[index];
      Json written = numbers({{"accelerators_per_node", source.node.accelerators_per_node}});
      written["id"] = source.id();
      written["label"] = labels[index];
      written["accelerator"] = source.chip().id;
      written["accelerator_name"] = source.chip().name;
      written["terms"] = source.is<Owned>()    ? "owned"
                         : source.is<Hourly>() ? "hourly"
                         : source.is<Block>()  ? "block"
                                               : "commitment";
      for (std::size_t month = 0; month < months_; ++month) {
        written["nodes"].push_back(number(std::max(held_[month][index], loads_[month].most[index])));
        written["busy_nodes"].push_back(number(loads_[month].busy[index]));
      }
      list.push_back(std::move(written));
    }
    return list;
  }

  Json parts() {
    const Tariff tariff = probe_.tariff();
    std::vector<double> rates;
    for (std::size_t source = 0; source < sources_.size(); ++source)
      rates.push_back(probe_.full_use_rate(source, tariff));
    Json list = Json::array();
    for (const Workload& part : parts_of(scenario_.workload)) {
      const std::size_t index = list.size();
      const When months = months_of(part, scenario_.workload);
      Json written = numbers({{"start_month", months.from}, {"end_month", months.to}});
      written["id"] = part.id.empty() ? std::string(name_of(part.kind)) : part.id;
      written["kind"] = name_of(part.kind);
      written["on"] = places(index, rates);
      for (const Booking& run : book_.runs) {
        if (run.part == index)
          written["run"] = numbers({{"month", run.month}, {"nodes", run.nodes}, {"days", to_days(run.elapsed)}});
      }
      list.push_back(std::move(written));
    }
    return list;
  }

 private:
  /// `run` is the one that the order is a block for, if any.
  Json order(std::size_t source, const Order& made, const Booking* run) {
    const auto month = static_cast<std::size_t>(made.month.value());
    const Supply& supply = planning_.supplies[source];
    const Money commits = probe_.commitment(source, made, planning_.orders_of(book_, source));
    const double until = run != nullptr ? (made.month + to_months(made.booked)).value()
                                        : static_cast<double>(month + supply.lead + supply.span);
    Json written = numbers({{"month", month},
                            {"nodes", made.nodes},
                            {"commits_usd", commits},
                            {"serves_from_month", month + supply.lead},
                            {"serves_until_month", until}});
    written["source"] = supply.source->id();
    if (run != nullptr) written["part"] = parts_of(scenario_.workload)[run->part].id;
    return written;
  }

  [[nodiscard]] Json places(std::size_t part, std::span<const double> rates) const {
    const std::span<const double> work = planning_.work[part];
    double done = 0;
    double least = kUnlimited;
    for (std::size_t source = 0; source < sources_.size(); ++source) {
      done += taken_[part][source] * work[source];
      if (work[source] > 0) least = std::min(least, rates[source] / work[source]);
    }
    Json list = Json::array();
    for (std::size_t source = 0; source < sources_.size(); ++source) {
      Json place = numbers({{"share", done > 0 ? taken_[part][source] * work[source] / done : 0}});
      place["source"] = sources_[source].id();
      if (const std::optional<Reason>& obstacle = book_.abilities->of[part][source].obstacle) {
        place["reason"] = sentence_for(*obstacle, scenario_);
      } else if (const double multiple = rates[source] / work[source] / least; std::isfinite(multiple)) {
        place["cost_multiple"] = multiple;
      }
      list.push_back(std::move(place));
    }
    return list;
  }

  const Scenario& scenario_;
  const OrderBook& book_;
  Planning planning_;
  std::span<const Source> sources_;
  std::size_t months_;
  PriceProbe probe_;
  Grid<double> held_;
  /// By part, then by source: node-months.
  Grid<double> taken_;
  std::vector<MonthLoad> loads_;
};

}  // namespace

void write_plan(const Scenario& scenario, const Option& option, const Fleet& fleet, const Ledger& ledger, Json& into) {
  PlanWriter writer(scenario, option, *fleet.orders);
  into["orders"] = writer.orders();
  Json& plan = into["plan"] = {{"sources", writer.sources()}, {"parts", writer.parts()}};
  double now = 0;
  double later = 0;
  for (const Json& order : into["orders"]) (order["month"] == 0 ? now : later) += order["commits_usd"].get<double>();
  plan.update(numbers({{"sign_now_usd", now}, {"decide_later_usd", later}}));
  for (const Money paid : payments_by_quarter(ledger)) plan["cash_by_quarter_usd"].push_back(number(paid.value()));
}

Json with_plan_sources(const Request& request) {
  const Scenario& scenario = request.scenario;
  const auto lacks_sources = [](const Option& option) { return option.is<Planned>() && option.as<Planned>()->borrows; };
  const auto any = [&](auto holds) { return std::any_of(scenario.options.begin(), scenario.options.end(), holds); };
  if (!any(lacks_sources) || any([](const Option& option) { return option.is<Source>(); })) return nullptr;
  Json sources;
  for (const Option& option : shortlisted_sources(scenario, request.workspace)) {
    Json spec = write_spec(scenario, option, scenario.workload);
    spec.erase("suggested");
    spec["id"] = option.id;
    sources.push_back(std::move(spec));
  }
  if (sources.is_null()) return nullptr;
  Json document = request.document;
  for (std::size_t i = 0; i < scenario.options.size(); ++i) {
    if (lacks_sources(scenario.options[i])) document["options"][i]["sources"] = sources;
  }
  return document;
}

}  // namespace flopcost

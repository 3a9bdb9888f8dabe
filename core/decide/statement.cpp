#include "decide/statement.hpp"

#include <algorithm>

#include "plan/evaluate.hpp"
#include "plan/ongoing.hpp"
#include "plan/order_book.hpp"
#include "plan/size_plan.hpp"

namespace flopcost {
namespace {

/// The share of the cost that prompts account for: by the replica's time, or by tokens where speed was only measured.
double prompt_share(const Inference& traffic, const Option& option, const Fleet& fleet) {
  if (const auto* api = option.as<Api>()) {
    const Money prompts = (api->usd_per_million_input_tokens.each() * (1 - traffic.prefix_hit_share) +
                           api->usd_per_million_cached_tokens.each() * traffic.prefix_hit_share) *
                          traffic.input_len;
    return prompts > Money(0) ? prompts / (prompts + api->usd_per_million_output_tokens.each() * traffic.output_len)
                              : 0;
  }
  const Replica& replica = (fleet.base_nodes > 0 ? fleet.ongoing().base : fleet.ongoing().burst).replica;
  return replica.chips > 0 ? replica.prefill_share : traffic.input_len / (traffic.input_len + traffic.output_len);
}

const Source& main_source(const Option& option, const Fleet& fleet) {
  return option.sources()[fleet.orders != nullptr ? fleet.orders->busiest : 0];
}

void add_ongoing_figures(const Scenario& scenario, const Option& option, const Fleet& fleet, Statement& statement) {
  const Demand demand = demand_of(scenario.workload);
  const Cost cost = statement.ledger.cost();
  const Discounting discounting(scenario.finance.discount_rate);
  double work = 0;
  double present_work = 0;
  demand.each_period(demand.end, [&](When when) {
    const double done = demand.average() * demand.scale_at(when.from) * when.hours().value();
    work += done;
    present_work += done * discounting.factor(when);
  });
  double present_busy = 0;
  for (const Pool& pool : plan_for(scenario.workload, option, fleet).pools) {
    for (const Period& period : pool.periods) {
      const double busy = (period.busy + period.overflow).value() * pool.source->node.accelerators_per_node;
      statement.busy_accelerator_hours += busy;
      present_busy += busy * discounting.factor(period.when);
    }
  }
  // A portfolio's parts have no unit in common, so its work is the hours that its chips are busy.
  if (scenario.workload.is<Portfolio>()) {
    work += statement.busy_accelerator_hours;
    present_work += present_busy;
  }
  OngoingFigures figures{.monthly = cost.total / demand.end.value()};
  double accelerators_per_work = 1;
  if (const auto* traffic = scenario.workload.as<Inference>()) {
    const double millions = work * kSecondsPerHour / 1e6;
    const double share = prompt_share(*traffic, option, fleet);
    figures.token_prices = {cost.total * share / (millions * traffic->input_len),
                            cost.total * (1 - share) / (millions * traffic->output_len)};
    accelerators_per_work =
        option.is<Api>() ? kUnknown : traffic->output_len / chip_rate(main_source(option, fleet), fleet.ongoing().base);
  }
  statement.useful_accelerator_hours = work * accelerators_per_work;
  figures.levelised = cost.present / (present_work * accelerators_per_work);
  statement.work = figures;
}

}  // namespace

HourlyRates hourly_rates(const Option& option, const Fleet& fleet, const Statement& statement) {
  const Money total = statement.ledger.cost().total;
  HourlyRates rates{.all_in = total / statement.ledger.meters().paid_accelerator_hours,
                    .useful = total / statement.useful_accelerator_hours};
  if (option.only<Rental>())
    rates.sticker =
        hourly_rate(*option.base().as<Rental>(), fleet.nodes).each() / option.base().node.accelerators_per_node;
  return rates;
}

Statement build_statement(const Scenario& scenario, const Option& option, const Fleet& fleet) {
  Statement statement;
  price_fleet(scenario, option, fleet, statement.ledger);
  if (!option.is<Api>()) statement.chip = main_source(option, fleet).node.chip;
  if (scenario.workload.is<Job>()) {
    const JobTime time = job_time(scenario.workload, option, fleet);
    statement.useful_accelerator_hours = time.useful.value() * fleet.nodes * option.base().node.accelerators_per_node;
    statement.work = time;
  } else {
    add_ongoing_figures(scenario, option, fleet, statement);
  }
  return statement;
}

std::pair<Money, Money> cost_at_speed_limits(const Scenario& scenario, const Option& option, const Outcome& outcome) {
  Ledger ledger;
  const auto cost_at = [&](double Input::*end) {
    // The estimate is scaled, and not the input: the fleet is all that changes.
    const auto factor = [&](const Source& source) {
      return known_or(source.speed.speed_factor.*end / source.speed.speed_factor, 1);
    };
    Fleet fleet = outcome.fleet;
    std::visit(Cases{[&](JobFit& fit) { fit.estimate *= factor(leading_source(option, fleet)); },
                     [&](OngoingFit& fit) {
                       fit.base.estimate *= factor(option.base());
                       fit.burst.estimate *= factor(option.burst());
                     }},
               fleet.fit);
    if (fleet.orders != nullptr) fleet = at_speed_limit(option, fleet, end);
    const Money present = price_fleet(scenario, option, fleet, ledger).present;
    return known(present) ? present : outcome.cost.present;
  };
  if (option.is<Api>()) return {outcome.cost.present, outcome.cost.present};
  return std::minmax({cost_at(&Input::high), outcome.cost.present, cost_at(&Input::low)});
}

}  // namespace flopcost

#include "cost/price.hpp"

#include <algorithm>

#include "cost/sellers.hpp"

namespace flopcost {
namespace {

constexpr double kWeeksPerYear = 52;

constexpr LineKind kPorting{"porting", "Porting the software", Category::people, Purpose::port};
constexpr LineKind kDelay{"delay", "Waiting for the result", Category::other, Purpose::delay};
constexpr LineKind kDataMove{"data_move", "Moving the data", Category::network};
constexpr LineKind kOneTime{"one_time", "Other one-time cost"};
constexpr LineKind kOther{"other", "Other yearly cost"};
constexpr LineKind kLicences{"licences", "Software licences", Category::services};
constexpr LineKind kOverflow{"overflow", "Rent for demand beyond the fleet", Category::compute, Purpose::machines};
constexpr LineKind kBridge{"bridge", "Rent until the hardware arrives", Category::compute, Purpose::machines};
constexpr LineKind kBridgeToTerm{"bridge", "Rent until the term starts", Category::compute, Purpose::machines};
constexpr LineKind kInputTokens{"input_tokens", "Input tokens", Category::compute, Purpose::machines};
constexpr LineKind kCachedTokens{"cached_tokens", "Cached input tokens", Category::compute, Purpose::machines};
constexpr LineKind kOutputTokens{"output_tokens", "Output tokens", Category::compute, Purpose::machines};

EngineerYears porting_effort(const Source& source) {
  return EngineerYears(known_or(source.porting_weeks, 0) / kWeeksPerYear);
}

/// The yearly cost of `borne` falls to this work, and is paid until `end`.
void post_extras(const OptionBase& option, const FleetBase* fleet, Hours borne, Months end, Ledger& ledger) {
  if (fleet != nullptr) ledger.add(kDataMove, Gb(fleet->data_move_gb), fleet->data_move_usd_per_gb, kAtStart);
  ledger.add(kOneTime, LumpSums(1), option.one_time_usd, kAtStart);
  ledger.add(kOther, to_years(borne), option.other_usd_per_year, When::until(end));
}

void post_pool(const Pool& pool, bool needs_port, const Market& market, Ledger& ledger) {
  const Source& source = *pool.source;
  std::visit([&](const auto& terms) { post_charges(pool, terms, market, ledger); }, source.terms);
  for (const Period& period : pool.periods) {
    if (!(period.overflow > NodeHours(0))) continue;
    ledger.open({.part = pool.part, .contingency = &source.contingency_share, .payee = source.as<Seller>()});
    ledger.add(kOverflow, period.overflow, overflow_rate(source).times(market.rent_in(period.when.from)), period.when);
  }
  ledger.open(own_account(pool));
  if (needs_port)
    ledger.add(kPorting, porting_effort(source) / pool.ports_shared_by, source.usd_per_engineer_year, kAtStart,
               Payment::labour);
  post_extras(source, &source, pool.job ? pool.job->billed : to_hours(pool.end()), pool.end(), ledger);
}

void post_tokens(const Plan& plan, const Api& api, const Market& market, Ledger& ledger) {
  ledger.open({.payee = &api});
  for (const TokenPeriod& period : plan.tokens) {
    const double rent = market.rent_in(period.when.from);
    ledger.add(kInputTokens, period.input, api.usd_per_million_input_tokens.times(rent), period.when);
    ledger.add(kCachedTokens, period.cached, api.usd_per_million_cached_tokens.times(rent), period.when);
    ledger.add(kOutputTokens, period.output, api.usd_per_million_output_tokens.times(rent), period.when);
  }
}

}  // namespace

Cost price(const Plan& plan, const Market& market, Ledger& ledger) {
  ledger.clear();
  // Pools on the same software share one port.
  for (const Pool& pool : plan.pools) {
    const auto ports = [&](const Pool& other) {
      return other.source->porting_weeks > 0 && other.source->chip().software == pool.source->chip().software;
    };
    post_pool(pool, std::find_if(plan.pools.begin(), plan.pools.end(), ports) == &pool, market, ledger);
  }
  if (!plan.option->is<Source>()) {
    const auto* fleet = plan.option->as<FleetBase>();
    if (const auto* api = plan.option->as<Api>()) post_tokens(plan, *api, market, ledger);
    ledger.open({.contingency = fleet != nullptr ? &fleet->contingency_share : nullptr});
    post_extras(*plan.option->as<OptionBase>(), fleet, to_hours(plan.end), plan.end, ledger);
  }
  if (plan.delay_rate != nullptr) {
    ledger.open({.deductible = false});
    ledger.add(kDelay, to_days(plan.finish), *plan.delay_rate, When::until(to_months(plan.finish)), Payment::none);
  }
  ledger.close(market);
  return ledger.cost();
}

void post_bridge(const Pool& pool, const Period& period, Months ready, const Market& market, Ledger& ledger) {
  const When waiting = period.when.within(When::until(ready));
  if (waiting.length() <= kInstant) return;
  const Source& source = *pool.source;
  const NodeHours busy = busy_in(period, waiting);
  ledger.open(own_account(pool));
  ledger.add(source.is<Owned>() ? kBridge : kBridgeToTerm, busy,
             source.as<Fixed>()->bridge_usd_per_node_hour.times(market.rent_in(waiting.from)), waiting);
  ledger.meter(busy.value() * source.node.accelerators_per_node);
}

void post_licences(const Source& source, NodeHours paid, Kwh energy, When when, Ledger& ledger) {
  const double accelerator_hours = paid.value() * source.node.accelerators_per_node;
  ledger.meter(accelerator_hours, energy, source.grams_co2e_per_kwh);
  ledger.add(kLicences, AcceleratorYears(accelerator_hours / kHoursPerYear), source.licence_usd_per_accelerator_year,
             when);
}

const Rate<NodeHours>& overflow_rate(const Source& source) {
  return source.is<Owned>() ? source.as<Owned>()->bridge_usd_per_node_hour
                            : source.as<BesideOnDemand>()->on_demand_usd_per_node_hour;
}

Money porting_cost(const Source& source) {
  return source.porting_weeks > 0 ? source.usd_per_engineer_year.each() * porting_effort(source).value() : Money(0);
}

}  // namespace flopcost

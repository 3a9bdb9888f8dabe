#include "analysis/statement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace flopcost {
namespace {

std::vector<Line> merge_entries(const std::vector<Entry>& entries) {
  std::vector<Line> lines;
  for (const Entry& entry : entries) {
    std::string id = join({entry.part, entry.kind.id});
    const auto line = std::find_if(lines.begin(), lines.end(), [&](const Line& other) { return other.id == id; });
    if (line == lines.end()) {
      const std::string_view part = entry.part.empty() ? "" : entry.part == "base." ? " (base)" : " (burst)";
      lines.push_back({std::move(id), join({entry.kind.label, part}), entry.kind.category, entry.kind.capital,
                       entry.unit, entry.quantity, entry.rate, entry.source});
      continue;
    }
    const double amount = line->amount() + entry.quantity * entry.rate;
    line->quantity += entry.quantity;
    if (entry.rate != line->rate && line->quantity != 0) line->rate = amount / line->quantity;
  }
  return lines;
}

std::vector<double> cash_by_month(const std::vector<Entry>& entries) {
  std::vector<double> cash(1);
  for (const Entry& entry : entries) {
    const When when = entry.when;
    const auto last = static_cast<std::size_t>(round_up(when.to));
    cash.resize(std::max(cash.size(), last + 1));
    const double amount = entry.quantity * entry.rate;
    double left = amount;
    for (auto month = static_cast<std::size_t>(when.from) + 1; month < last; ++month) {
      const auto end = static_cast<double>(month);
      const double paid = amount * (end - std::max(when.from, end - 1)) / when.months();
      cash[month] += paid;
      left -= paid;
    }
    cash[last] += left;
  }
  return cash;
}

/// The share of the cost that prompts account for: by the replica's time, or by tokens where speed was only measured.
double prompt_share(const Workload& workload, const Option& option, const Fleet& fleet) {
  if (option.kind == OptionKind::api) {
    const double prompts = workload.input_len * option.usd_per_million_input_tokens;
    return prompts > 0 ? prompts / (prompts + workload.output_len * option.usd_per_million_output_tokens) : 0;
  }
  const Replica& replica = fleet.capability.at(fleet.base_nodes > 0 ? 0 : 1).replica;
  return replica.chips > 0 ? replica.prefill_share : workload.input_len / (workload.input_len + workload.output_len);
}

void add_standing_figures(const Scenario& scenario, const Option& option, const Outcome& outcome, const Demand& demand,
                          Statement& statement) {
  const Workload& workload = scenario.workload;
  const Discounting discounting(scenario.finance.discount_rate);
  double work = 0;
  double present_work = 0;
  each_year({0, demand.end}, [&](std::size_t year, When when) {
    const double done = demand.average() * demand.scale_in(year) * when.hours();
    work += done;
    present_work += done * discounting.factor(when);
  });
  statement.monthly = outcome.cost.total / demand.end;
  double accelerators_per_work = 1;
  if (workload.is(WorkloadKind::inference)) {
    const double millions = work * kSecondsPerHour / 1e6;
    const double share = prompt_share(workload, option, outcome.fleet);
    statement.token_prices = {outcome.cost.total * share / (millions * workload.input_len),
                              outcome.cost.total * (1 - share) / (millions * workload.output_len)};
    accelerators_per_work = workload.output_len / serving_rate(option.base(), outcome.fleet.capability[0]);
  }
  statement.useful_accelerator_hours = work * accelerators_per_work;
  statement.levelised = outcome.cost.present / (present_work * accelerators_per_work);
}

}  // namespace

Statement draw_up(const Scenario& scenario, const Option& option, const Outcome& outcome) {
  const Workload& workload = scenario.workload;
  Statement statement;
  std::vector<Entry> entries;
  Ledger ledger(scenario.finance.discount_rate, &entries);
  if (workload.job()) {
    statement.plan = plan_for(workload, option, outcome.fleet);
    price_job(workload, option, outcome.fleet, statement.plan, ledger);
    statement.useful_accelerator_hours =
        statement.plan.useful_hours * outcome.fleet.nodes * option.base().accelerators_per_node;
  } else {
    const Demand demand = demand_of(workload);
    price_standing(workload, option, outcome.fleet, demand, {scenario.finance.rent_change_per_year}, ledger);
    add_standing_figures(scenario, option, outcome, demand, statement);
  }
  statement.lines = merge_entries(entries);
  statement.cash_flow = cash_by_month(entries);
  statement.cumulative.resize(statement.cash_flow.size());
  std::partial_sum(statement.cash_flow.begin(), statement.cash_flow.end(), statement.cumulative.begin());
  for (const Line& line : statement.lines) statement.capital += line.capital ? line.amount() : 0;
  statement.meters = ledger.meters;
  statement.upfront = statement.cash_flow[0] + ledger.meters.purchase_usd;
  statement.committed = statement.upfront + ledger.meters.owed_usd;
  return statement;
}

std::pair<double, double> cost_at_speed_limits(const Scenario& scenario, const Option& option, const Outcome& outcome) {
  Option changed = option;
  const auto cost_at = [&](double Input::*end) {
    for (Option& member : changed.hybrid() ? std::span<Option>(changed.parts) : std::span<Option>(&changed, 1)) {
      member.speed_factor.value = known_or(member.speed_factor.*end, member.speed_factor);
    }
    return known_or(price_fleet(scenario, changed, outcome.fleet).present, outcome.cost.present);
  };
  const double fast = cost_at(&Input::high);
  const double slow = cost_at(&Input::low);
  return std::minmax({fast, outcome.cost.present, slow});
}

}  // namespace flopcost

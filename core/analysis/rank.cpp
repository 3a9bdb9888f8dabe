#include "analysis/rank.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

Option option_for(const Instance& instance, const Offer& offer) {
  const bool committed = offer.purchase == Purchase::commitment;
  Option option;
  option.id = join({instance.provider, "/", instance.name, "/", offer.region, "/",
                    kPurchaseNames.at(static_cast<std::size_t>(offer.purchase)),
                    committed ? join({"-", spell(offer.term_months)}) : "", offer.flexible ? "-flexible" : "",
                    offer.marketplace ? "-marketplace" : ""});
  option.path = "options." + option.id;
  option.provider = {instance.provider, true};
  option.instance = {instance.name, true};
  option.region = {offer.region, true};
  option.purchase.state(static_cast<double>(offer.purchase));
  option.marketplace.state(offer.marketplace ? 1 : 0);
  if (committed) {
    option.term_months.state(offer.term_months);
    option.flexible.state(offer.flexible ? 1 : 0);
  }
  return option;
}

/// What the user has said of a chip holds for every offer of it. A `run` names no work, so an offer gets as many
/// accelerators as the option on its chip, or else as the first.
void inherit(const Scenario& scenario, const Instance& instance, Option& option) {
  const auto same_chip = std::find_if(scenario.options.begin(), scenario.options.end(), [&](const Option& other) {
    return other.machine.chip != nullptr && other.machine.chip->id == instance.accelerator;
  });
  const bool found = same_chip != scenario.options.end();
  if (found) {
    option.precision = same_chip->precision;
    option.stack = same_chip->stack;
    option.tokens_per_s_per_accelerator = same_chip->tokens_per_s_per_accelerator;
    option.mfu = same_chip->mfu;
    option.speed_factor = same_chip->speed_factor;
    option.work_ratio = same_chip->work_ratio;
    option.ported = same_chip->ported;
    option.porting_weeks = same_chip->porting_weeks;
    option.porting_days = same_chip->porting_days;
  }
  if (!scenario.workload.is(WorkloadKind::run)) return;
  const Option* like = found ? &*same_chip : scenario.options.empty() ? nullptr : scenario.options.data();
  const double accelerators = like != nullptr ? like->nodes * like->base().accelerators_per_node : kUnknown;
  option.nodes.state(round_up(known_or(accelerators, instance.accelerators) / instance.accelerators));
  if (found && same_chip->accelerators_per_node == instance.accelerators)
    option.steps_per_second = same_chip->steps_per_second;
}

}  // namespace

void each_offer(const Scenario& scenario, const Workbench& bench,
                const std::function<void(const Option&, const Outcome&)>& visit) {
  Scenario setting = scenario;
  for (const Instance& instance : bench.catalog.instances) {
    for (const Offer& offer : instance.offers) {
      Option option = option_for(instance, offer);
      inherit(scenario, instance, option);
      Faults faults;
      resolve_option(setting, option, bench.catalog, faults);
      if (option.machine.chip == nullptr) continue;
      visit(option, faults.any() ? infeasible(faults.list()[0].message) : evaluate_option(setting, option, bench));
    }
  }
}

}  // namespace flopcost

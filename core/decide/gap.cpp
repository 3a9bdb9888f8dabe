#include "decide/gap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace flopcost {
namespace {

constexpr std::size_t kCauses = static_cast<std::size_t>(Cause::tax) + 1;

Cause cause_of(Purpose purpose) {
  constexpr std::array kByPurpose{Cause::price,         Cause::idle,      Cause::port,       Cause::delay,
                                  Cause::interruptions, Cause::overheads, Cause::allowances, Cause::tax};
  return kByPurpose.at(static_cast<std::size_t>(purpose));
}

/// Present costs. All that is spent on machines is under `price`.
class Spending {
 public:
  Spending(const Ledger& ledger, const Discounting& discounting) {
    for (const Entry& entry : ledger.entries())
      (*this)[cause_of(entry.kind->purpose)] += entry.cost() * discounting.factor(entry.when);
  }
  Money& operator[](Cause cause) { return sums_.at(static_cast<std::size_t>(cause)); }

 private:
  std::array<Money, kCauses> sums_;
};

/// The chip-hours that its machines are paid for, as the work that they do and a multiple for standing idle.
struct ChipHours {
  double working;
  double idle_multiple = 1;
};

ChipHours chip_hours(const Scenario& scenario, const Billed& billed, bool same_chip) {
  const double paid = billed.statement.ledger.meters().paid_accelerator_hours;
  const double useful = billed.statement.useful_accelerator_hours;
  // A rented job's idle hours have lines of their own. One chip needs the same hours for the same ongoing work.
  if (scenario.workload.is<Job>()) return {useful, billed.option.only<Rental>() ? 1 : paid / useful};
  const double busy = billed.statement.busy_accelerator_hours;
  return same_chip ? ChipHours{1, paid} : ChipHours{busy, paid / busy};
}

}  // namespace

CostGap gap_between(const Scenario& scenario, const Billed& one, const Billed& other) {
  const Discounting discounting(scenario.finance.discount_rate);
  Spending gap(one.statement.ledger, discounting);
  Spending theirs(other.statement.ledger, discounting);
  // A product's change divides among its factors by their logarithms.
  const double ratio = gap[Cause::price] / theirs[Cause::price];
  const Money mean =
      std::abs(ratio - 1) < 1e-9 ? gap[Cause::price] : theirs[Cause::price] * ((ratio - 1) / std::log(ratio));
  if (!one.option.is<Api>() && !other.option.is<Api>()) {
    const bool same_chip = one.statement.chip == other.statement.chip;
    const ChipHours mine = chip_hours(scenario, one, same_chip);
    const ChipHours others = chip_hours(scenario, other, same_chip);
    for (const auto& [cause, factor] : {std::pair{Cause::speed, mine.working / others.working},
                                        {Cause::idle, mine.idle_multiple / others.idle_multiple}}) {
      const Money part = mean * std::log(factor);
      if (!std::isfinite(part.value())) continue;
      gap[cause] += part;
      gap[Cause::price] += part * -1;
    }
  }
  CostGap found{.present = one.statement.ledger.cost().present - other.statement.ledger.cost().present};
  const double side = found.present < Money(0) ? -1 : 1;
  for (std::size_t index = 0; index < kCauses; ++index) {
    const auto cause = static_cast<Cause>(index);
    const Money part = gap[cause] - theirs[cause];
    if (part * side > found.from_cause * side) found = {found.present, cause, part};
  }
  return found;
}

}  // namespace flopcost

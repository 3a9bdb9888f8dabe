#include "decide/gap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace flopcost {
namespace {

constexpr std::size_t kCauses = static_cast<std::size_t>(Cause::overheads) + 1;

Cause cause_of(Purpose purpose) {
  constexpr std::array kByPurpose{Cause::price, Cause::idle,          Cause::port,
                                  Cause::delay, Cause::interruptions, Cause::overheads};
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

/// The chip-hours that its machines are paid for: a job's idle ones have lines of their own, unless it owns them.
double chip_hours(const Scenario& scenario, const Billed& billed) {
  const bool only_useful = scenario.workload.is<Job>() && billed.option.only<Rental>();
  return only_useful ? billed.statement.useful_accelerator_hours
                     : billed.statement.ledger.meters().paid_accelerator_hours;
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
  const Money from_hours = mean * std::log(chip_hours(scenario, one) / chip_hours(scenario, other));
  if (std::isfinite(from_hours.value()) && from_hours != Money(0)) {
    const bool same_chip = one.option.base().node.chip == other.option.base().node.chip;
    const bool both_rented_jobs =
        scenario.workload.is<Job>() && one.option.only<Rental>() && other.option.only<Rental>();
    gap[same_chip && !both_rented_jobs ? Cause::idle : Cause::speed] += from_hours;
    gap[Cause::price] += from_hours * -1;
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

#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "cost/ledger.hpp"

// What the stages that take money off a bill share: allowances by the month, and tax by the year.

namespace flopcost {

/// Calls `visit(n, share)` for each step of time in which some of a schedule is paid. Step `n` ends at `n` times the
/// length, so step 0 is the start itself. Steps after the `last` are left out.
template <class Visit>
void each_step(When when, Months length, std::size_t last, Visit visit) {
  const double final_step = round_up(when.to / length);
  if (when.length() <= kInstant) {
    if (final_step <= static_cast<double>(last)) visit(static_cast<std::size_t>(final_step), 1.0);
    return;
  }
  if (!(when.from / length < static_cast<double>(last))) return;
  for (auto n = static_cast<std::size_t>(when.from / length) + 1; n <= last; ++n) {
    const Months end = length * static_cast<double>(n);
    if (!(static_cast<double>(n) <= final_step)) break;
    visit(n, when.within({end - length, end}).length() / when.length());
  }
}

/// Sums by step of time, each of which arises from an entry and is borne as that entry is.
class Relief {
 public:
  explicit Relief(Months step) : step_(step) {}

  /// `whole` is a sum on the scale of the entry's cash. It moves none if the entry does not, or if it is `notional`.
  void add(const Entry& from, std::size_t step, Money whole, bool notional = false) {
    const bool moves_cash = !notional && from.payment != Payment::none;
    // A job's share of a longer contract is relieved when the job ends.
    const double borne = from.when == from.paid ? -1 : round_up(from.when.to / step_);
    auto group = std::find_if(groups_.begin(), groups_.end(), [&](const Group& other) {
      return other.share == from.share && other.borne == borne && other.moves_cash == moves_cash;
    });
    if (group == groups_.end()) group = groups_.insert(group, {from.share, borne, moves_cash, {}});
    if (group->sums.size() <= step) group->sums.resize(step + 1);
    group->sums[step] += whole;
  }

  /// Calls `record(entry)` with each sum, of which the share `rate` comes off the bill.
  template <class Record>
  void post(const LineKind& kind, double rate, const Provenance* source, Record record) const {
    for (const Group& group : groups_) {
      for (std::size_t step = 0; step < group.sums.size(); ++step) {
        if (group.sums[step] == Money(0)) continue;
        const When paid = When::at(step_ * static_cast<double>(step));
        record(Entry{&kind, source, group.sums[step].value() * group.share, -rate,
                     group.borne < 0 ? paid : When::at(step_ * group.borne), group.share, paid, 0, Unit::usd,
                     group.moves_cash ? Payment::cash : Payment::none});
      }
    }
  }

 private:
  struct Group {
    double share;
    /// The step in which it counts as cost; negative where that is the step in which it is paid.
    double borne;
    bool moves_cash;
    std::vector<Money> sums;
  };

  Months step_;
  std::vector<Group> groups_;
};

}  // namespace flopcost

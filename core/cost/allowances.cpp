#include <algorithm>

#include "base/text.hpp"
#include "cost/relief.hpp"
#include "scenario/context.hpp"

namespace flopcost {
namespace {

constexpr LineKind kCredits{"credits", "Paid with credits", Category::relief, Purpose::allowances};
constexpr LineKind kOwedAnyway{"spend_commitment", "Owed to the provider anyway", Category::relief,
                               Purpose::allowances};
constexpr Months kMonth{1};

/// A provider's charges in one month, and how much of them is met so far.
struct MonthDue {
  Money running;
  Money lump;
  Money running_met;
  Money lump_met;
};

bool is_lump(const Entry& entry) { return entry.paid.length() <= kInstant; }

/// The shares of a month's running charges and of its lump sums that an allowance meets.
struct Met {
  double running = 0;
  double lump = 0;
};

/// Takes what it can from `left`, and gives the share of `due` that this is.
double meet(Money due, Money& met, Money& left) {
  const Money taken = std::min(due - met, left);
  if (!(taken > Money(0))) return 0;
  met += taken;
  left = left - taken;
  return taken / due;
}

}  // namespace

void Ledger::spend_allowances(std::span<const Allowance> allowances, std::size_t charges) {
  unspent_.clear();
  for (const Allowance& allowance : allowances) unspent_.push_back(allowance.sum);
  for (auto first = allowances.begin(); first != allowances.end(); ++first) {
    const auto same_provider = [&](const Allowance& other) { return same_name(other.provider, first->provider); };
    if (std::any_of(allowances.begin(), first, same_provider)) continue;
    std::vector<std::size_t> owed;
    for (std::size_t i = 0; i < charges; ++i) {
      const Seller* payee = account_of(entries_[i]).payee;
      if (payee != nullptr && payee->goes_by(first->provider)) owed.push_back(i);
    }
    if (!owed.empty()) spend_at(first->provider, allowances, owed);
  }
}

void Ledger::spend_at(std::string_view provider, std::span<const Allowance> allowances,
                      std::span<const std::size_t> owed) {
  const auto each_charge = [&](std::size_t last_month, auto visit) {
    for (const std::size_t i : owed) {
      const Entry& entry = entries_[i];
      each_step(entry.paid, kMonth, last_month,
                [&](std::size_t month, double share) { visit(entry, month, entry.whole() * share); });
    }
  };
  Months longest;
  for (const Allowance& allowance : allowances) longest = std::max(longest, allowance.lasts);
  std::vector<MonthDue> months(static_cast<std::size_t>(longest.value()) + 1);
  each_charge(months.size() - 1, [&](const Entry& entry, std::size_t month, Money sum) {
    (is_lump(entry) ? months[month].lump : months[month].running) += sum;
  });

  for (std::size_t index = 0; index < allowances.size(); ++index) {
    const Allowance& allowance = allowances[index];
    if (!same_name(allowance.provider, provider)) continue;
    const bool credit = allowance.kind == Allowance::Kind::credit;
    std::vector<Met> met;
    for (MonthDue& due : std::span(months).first(static_cast<std::size_t>(allowance.lasts.value()) + 1)) {
      const double running = meet(due.running, due.running_met, unspent_[index]);
      met.push_back({running, credit ? 0 : meet(due.lump, due.lump_met, unspent_[index])});
      if (unspent_[index] == Money(0)) break;
    }
    Relief relief(kMonth);
    // What is owed anyway is still paid, so it lowers the cost and not the cash.
    each_charge(met.size() - 1, [&](const Entry& entry, std::size_t month, Money sum) {
      relief.add(entry, month, sum * (is_lump(entry) ? met[month].lump : met[month].running), !credit);
    });
    open({});
    relief.post(credit ? kCredits : kOwedAnyway, 1, &user_source(), [&](const Entry& entry) { record_last(entry); });
  }
}

}  // namespace flopcost

#include "cost/ledger.hpp"

#include <algorithm>
#include <cmath>

#include "cost/tiers.hpp"

namespace flopcost {
namespace {

constexpr LineKind kDiscount{"discount", "Negotiated discount", Category::compute, Purpose::machines};
constexpr LineKind kUplift{"managed_uplift", "Managed-service uplift", Category::services};
constexpr LineKind kSupport{"support_plan", "Support plan", Category::services};
constexpr LineKind kContingency{"contingency", "Contingency"};
constexpr std::size_t kUsualEntries = 32;

/// A share of the entries of one account.
struct Surcharge {
  const Number* share = nullptr;
  double sign = 1;
  bool compute_only = true;

  [[nodiscard]] bool adds() const { return share != nullptr && *share != 0; }
};

}  // namespace

void Ledger::clear() {
  count_ = 0;
  accounts_.clear();
  assets_.clear();
  unspent_.clear();
  meters_ = {};
}

void Ledger::grow() { entries_.resize(std::max(kUsualEntries, 2 * count_)); }

void Ledger::meter(double paid_accelerator_hours, Kwh energy, double grams_co2e_per_kwh) {
  const double share = share_.of_whole;
  meters_.paid_accelerator_hours += paid_accelerator_hours * share;
  meters_.energy += energy * share;
  meters_.kg_co2e += energy.value() * share * grams_co2e_per_kwh / 1000;
}

/// Each addition keeps the schedule of the entry that it is a share of.
template <class ShareOf>
void Ledger::surcharge(const LineKind& kind, ShareOf share_of) {
  if (std::none_of(accounts_.begin(), accounts_.end(), [&](const Account& one) { return share_of(one).adds(); }))
    return;
  for (std::size_t i = 0, end = count_; i < end; ++i) {
    Entry entry = entries_[i];
    const Surcharge on = share_of(account_of(entry));
    if (!on.adds() || (on.compute_only && entry.kind->category != Category::compute)) continue;
    entry.quantity = entry.cost().value();
    entry.rate = on.sign * *on.share;
    entry.source = on.share->source;
    entry.kind = &kind;
    entry.unit = Unit::usd;
    // A reserve is owed to nobody.
    if (!on.compute_only && entry.payment == Payment::binding) entry.payment = Payment::cash;
    record(entry);
  }
}

void Ledger::add_support_plans() {
  for (std::size_t index = 0; index < accounts_.size(); ++index) {
    const Account& bill = accounts_[index];
    if (bill.seller == nullptr || bill.seller->services.support_plan.is(SupportPlan::none)) continue;
    const Money spend = bill.charged;
    if (!(spend > Money(0))) continue;
    const Services& services = bill.seller->services;
    const Figure* bands = services.support_tiers;
    const auto fee = [&](Money month) {
      return std::max(services.support_minimum, tiered_charge(*bands, month.value()));
    };
    const double share = bands != nullptr ? month_by_month(spend, bill.when.length(), fee) / spend : kUnknown;
    if (share == 0) continue;
    record({&kSupport, bands != nullptr ? &bands->provenance : nullptr, spend.value(), share, bill.when, 1, bill.when,
            static_cast<std::uint16_t>(index), Unit::usd, Payment::cash});
  }
}

void Ledger::sum(double discount_rate) {
  const Discounting discounting(discount_rate);
  cost_ = {Money(0), Money(0), Money(0)};
  When last = kAtStart;
  double factor = 1;
  for (const Entry& entry : entries()) {
    if (discount_rate != 0 && !(entry.when == last)) factor = discounting.factor(last = entry.when);
    cost_.total += entry.cost();
    cost_.present += entry.cost() * factor;
    if (entry.kind->category != Category::relief) cost_.price = cost_.total;
  }
  // A bill that is met in full comes to nothing, whichever way rounding fell.
  const auto is_nothing = [&](Money sum) { return std::abs(sum.value()) < 1e-12 * cost_.price.value(); };
  if (is_nothing(cost_.total) && is_nothing(cost_.present)) cost_.total = cost_.present = Money(0);
}

void Ledger::close(const Market& market) {
  surcharge(kDiscount, [](const Account& bill) {
    return Surcharge{.share = bill.seller != nullptr ? &bill.seller->discount_share : nullptr, .sign = -1};
  });
  surcharge(kUplift, [](const Account& bill) {
    return Surcharge{.share = bill.seller != nullptr ? &bill.seller->managed_uplift : nullptr};
  });
  add_support_plans();
  const std::size_t charges = count_;
  surcharge(kContingency,
            [](const Account& any) { return Surcharge{.share = any.contingency, .compute_only = false}; });
  if (const Finance* finance = market.finance) {
    if (!finance->allowances.empty()) spend_allowances(finance->allowances, charges);
    if (finance->tax_rate > 0) save_tax(*finance);
  }
  sum(market.discount_rate);
}

Money Ledger::upfront() const {
  Money due;
  for (const Entry& entry : entries()) due += entry.due_on_signing() ? entry.cash() : Money(0);
  return due;
}

Money Ledger::committed() const {
  Money owed;
  for (const Entry& entry : entries()) owed += entry.signed_for() ? entry.cash() : Money(0);
  return owed;
}

}  // namespace flopcost

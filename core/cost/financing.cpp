#include <algorithm>
#include <cmath>

#include "cost/sellers.hpp"
#include "scenario/context.hpp"

namespace flopcost {
namespace {

constexpr LineKind kLoan{"loan", "Borrowed", Category::hardware, Purpose::machines};
constexpr LineKind kRepaid{"loan_repaid", "Loan repaid", Category::hardware, Purpose::machines};
constexpr LineKind kInterest{"loan_interest", "Loan interest", Category::hardware, Purpose::machines};
constexpr LineKind kLease{"lease", "Server lease", Category::hardware, Purpose::machines};
constexpr LineKind kLeaseOwed{"lease_stranded", "Lease owed after the end", Category::hardware, Purpose::idle};
constexpr LineKind kLeaseLeft{"lease_left", "Lease left for later work", Category::hardware, Purpose::idle};

/// A loan that is repaid in level sums each month.
struct Annuity {
  Money principal;
  double rate;
  double months;

  [[nodiscard]] double grown(double month) const { return rate > 0 ? std::expm1(std::log1p(rate) * month) : month; }
  [[nodiscard]] Money owed_after(Months age) const { return principal * (1 - grown(age.value()) / grown(months)); }
  [[nodiscard]] Money payment() const { return principal * (rate > 0 ? rate + rate / grown(months) : 1 / months); }
};

}  // namespace

void post_loan(const Pool& pool, const Owned& owned, Money price, When held, Ledger& ledger) {
  const Annuity loan{price * owned.loan_share, owned.loan_rate / kMonthsPerYear, owned.loan_months.value};
  const When repaying = held.within(When::until(held.from + owned.loan_months));
  const Payment payment = owed_from(held.from);
  const Number whole = derived(1);
  Account principal = own_account(pool);
  principal.deductible = false;
  ledger.open(principal);
  ledger.add_share_of(kLoan, price, sourced(-owned.loan_share, owned.loan_share.source), When::at(held.from));
  // Year by year, since only the interest is deducted from tax.
  each_year(repaying.to, [&](std::size_t, When year) {
    const When part = year.within(repaying);
    if (part.length() <= kInstant) return;
    const Money repaid = loan.owed_after(part.from - held.from) - loan.owed_after(part.to - held.from);
    ledger.open(principal);
    ledger.add_share_of(kRepaid, repaid, whole, part, payment);
    if (owned.loan_rate == 0) return;
    ledger.open(own_account(pool));
    const Money interest = loan.payment() * part.length().value() - repaid;
    ledger.add_share_of(kInterest, interest / owned.loan_rate, owned.loan_rate, part, payment);
  });
  if (held.length() >= owned.loan_months - kInstant) return;
  ledger.open(principal);
  ledger.add_share_of(kRepaid, loan.owed_after(held.length()), whole, When::at(held.to), payment);
}

void post_lease(const Pool& pool, const Owned& owned, const Order& order, When used, Ledger& ledger) {
  const double nodes = order.nodes;
  const Rate<NodeMonths>& rent = owned.lease_usd_per_node_month;
  ledger.open(own_account(pool));
  // The first term is owed even if the servers arrive too late to be used.
  for (Months start = used.from; start == used.from || start < used.to - kInstant; start += owned.lease_months) {
    const Payment payment = start == used.from ? owed_from(order.month) : Payment::cash;
    const When term{start, start + owned.lease_months};
    const When during = term.within(used);
    ledger.add(kLease, NodeMonths(nodes * during.length().value()), rent, during, payment);
    const When after{during.to, term.to};
    if (after.length() <= kInstant) continue;
    const NodeMonths unused(nodes * after.length().value());
    ledger.add(kLeaseOwed, unused, rent, after, payment);
    if (pool.continues) ledger.add(kLeaseLeft, unused, rent.times(-1), after, Payment::none);
  }
}

}  // namespace flopcost

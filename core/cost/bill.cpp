#include "cost/bill.hpp"

#include <algorithm>
#include <functional>

namespace flopcost {
namespace {

template <class Sum>
std::vector<Money> by_month(const Ledger& ledger, Sum sum, When Entry::*schedule) {
  std::vector<Money> months(1);
  for (const Entry& entry : ledger.entries()) {
    const When when = entry.*schedule;
    const auto last = static_cast<std::size_t>(round_up(when.to.value()));
    months.resize(std::max(months.size(), last + 1));
    const Money whole = std::invoke(sum, entry);
    Money left = whole;
    for (auto month = static_cast<std::size_t>(when.from.value()) + 1; month < last; ++month) {
      const Months end(static_cast<double>(month));
      const Money paid = whole * (when.within({end - Months(1), end}).length() / when.length());
      months[month] += paid;
      left = left - paid;
    }
    months[last] += left;
  }
  return months;
}

}  // namespace

std::vector<Line> lines_of(const Ledger& ledger) {
  std::vector<Line> lines;
  for (const Entry& entry : ledger.entries()) {
    const Part part = ledger.account_of(entry).part;
    const auto line = std::find_if(lines.begin(), lines.end(),
                                   [&](const Line& other) { return other.kind == entry.kind && other.part == part; });
    if (line == lines.end()) {
      lines.push_back({entry.kind, part, entry.unit, entry.quantity, entry.rate, entry.source});
      continue;
    }
    const Money amount = line->amount() + entry.cost();
    line->quantity += entry.quantity;
    if (entry.rate != line->rate && line->quantity != 0) line->rate = amount.value() / line->quantity;
  }
  // A hybrid's base, then its burst, then its own extras.
  const auto place = [](const Line& line) { return std::pair(line.part == Part::whole, line.part); };
  std::stable_sort(lines.begin(), lines.end(), [&](const Line& a, const Line& b) { return place(a) < place(b); });
  return lines;
}

Totals totals_of(const Ledger& ledger) {
  Totals totals;
  for (const Entry& entry : ledger.entries()) {
    totals.by_category[entry.kind->category] += entry.cost();
    if (entry.kind->capital) totals.capital += entry.cost();
    if (entry.kind->capital && entry.rate < 0) totals.recovered += entry.cost() * -1;
  }
  Money paid;
  for (const Money month : payments_by_month(ledger)) totals.peak_cash = std::max(totals.peak_cash, paid += month);
  return totals;
}

std::vector<Money> costs_by_month(const Ledger& ledger) { return by_month(ledger, &Entry::cost, &Entry::when); }
std::vector<Money> payments_by_month(const Ledger& ledger) { return by_month(ledger, &Entry::cash, &Entry::paid); }

std::vector<Money> payments_by_quarter(const Ledger& ledger) {
  constexpr std::size_t kMonthsInQuarter = 3;
  std::vector<Money> quarters(1);
  for (const bool opening : {false, true}) {
    const auto cash = [&](const Entry& entry) {
      const bool sale = entry.kind->capital && entry.rate < 0;
      const bool opens = entry.paid.length() <= kInstant && !sale && entry.kind->category != Category::relief &&
                         std::fmod(entry.paid.from.value(), 1) == 0;
      return opens == opening ? entry.cash() : Money(0);
    };
    const std::vector<Money> months = by_month(ledger, cash, &Entry::paid);
    for (std::size_t month = 0; month < months.size(); ++month) {
      if (months[month] == Money(0)) continue;
      const std::size_t quarter = (opening || month == 0 ? month : month - 1) / kMonthsInQuarter;
      quarters.resize(std::max(quarters.size(), quarter + 1));
      quarters[quarter] += months[month];
    }
  }
  return quarters;
}

std::vector<Money> commitments_by_month(const Ledger& ledger) {
  const auto owed = [](const Entry& entry) { return entry.signed_for() ? entry.cash() : Money(0); };
  return by_month(ledger, owed, &Entry::paid);
}

}  // namespace flopcost

#pragma once

#include <map>
#include <vector>

#include "cost/ledger.hpp"

namespace flopcost {

/// The entries of one kind, summed.
struct Line {
  const LineKind* kind = nullptr;
  Part part = Part::whole;
  Unit unit = Unit::once;
  double quantity = 0;
  double rate = 0;
  const Provenance* source = nullptr;

  [[nodiscard]] Money amount() const { return Money(quantity * rate); }
};

struct Totals {
  Money capital;
  /// What is credited for hardware and a room, sold or kept.
  Money recovered;
  /// The most that has been paid out, net, by the end of any month.
  Money peak_cash;
  std::map<Category, Money> by_category;
};

Totals totals_of(const Ledger& ledger);
std::vector<Line> lines_of(const Ledger& ledger);
/// These start at month 0. Costs sum to the total; payments are the money that really moves.
std::vector<Money> costs_by_month(const Ledger& ledger);
std::vector<Money> payments_by_month(const Ledger& ledger);
/// From the first quarter. What is paid on the day between two quarters opens the later one, and a sale closes the
/// earlier.
std::vector<Money> payments_by_quarter(const Ledger& ledger);
/// The payments that cannot be cancelled once it is signed.
std::vector<Money> commitments_by_month(const Ledger& ledger);

}  // namespace flopcost

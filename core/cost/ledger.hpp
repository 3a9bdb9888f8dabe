#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/input.hpp"

namespace flopcost {

enum class Category : std::uint8_t { compute, hardware, facility, storage, network, people, services, other };

struct LineKind {
  std::string_view id;
  std::string_view label;
  Category category = Category::other;
  bool capital = false;
};

/// Months from the start. A sum at one instant, or spread evenly; either way it is paid at the end of its month.
struct When {
  double from = 0;
  double to = 0;

  static When at(double month) { return {month, month}; }
  [[nodiscard]] double months() const { return to - from; }
  [[nodiscard]] double hours() const { return months() * kHoursPerMonth; }
  bool operator==(const When&) const = default;
};

/// What a dollar paid on a schedule is worth at month 0.
class Discounting {
 public:
  explicit Discounting(double yearly_rate);
  [[nodiscard]] double factor(When when) const;

 private:
  double log_per_month_;
};

struct Entry {
  LineKind kind;
  /// "base." or "burst." in a hybrid.
  std::string_view part;
  Unit unit;
  double quantity;
  double rate;
  const Provenance* source;
  When when;
};

/// Quantities that are tallied beside the money.
struct Meters {
  double paid_accelerator_hours = 0;
  double kwh = 0;
  double kg_co2e = 0;
  /// Cash that the ledger does not show at month 0: the whole purchase behind a job's share.
  double purchase_usd = 0;
  /// Later payments that cannot be cancelled.
  double owed_usd = 0;
};

/// Sums quantity × rate. The same cost code runs for a bill, which records its entries, and for an analysis, which does
/// not.
class Ledger {
 public:
  explicit Ledger(double discount_rate, std::vector<Entry>* entries = nullptr)
      : discounting_(discount_rate), entries_(entries) {}

  /// A rate that does not apply adds nothing; an unknown one makes the total unknown.
  template <Unit U>
  void add(const LineKind& kind, Quantity<U> quantity, const Rate<U>& rate, When when) {
    if (quantity.value == 0 || rate.value == 0 || !rate.applies) return;
    if (!(when == last_when_)) {
      last_when_ = when;
      last_factor_ = discounting_.factor(when);
    }
    const double amount = quantity.value * rate.value;
    total_ += amount;
    present_ += amount * last_factor_;
    if (entries_ != nullptr) entries_->push_back({kind, part, U, quantity.value, rate.value, rate.source, when});
  }

  struct Mark {
    double total;
    double present;
    std::size_t entries;
  };
  [[nodiscard]] Mark mark() const { return {total_, present_, entries_ != nullptr ? entries_->size() : 0}; }
  /// Adds a share of everything since the mark, on the same schedules.
  void surcharge(const LineKind& kind, const Mark& since, const Rate<Unit::usd>& share);

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] double present() const { return present_; }

  std::string_view part;
  /// The software whose port is already on the ledger: a hybrid's two parts may share it.
  std::string_view ported;
  Meters meters;

 private:
  Discounting discounting_;
  std::vector<Entry>* entries_;
  double total_ = 0;
  double present_ = 0;
  When last_when_;
  double last_factor_ = 1;
};

/// Calls `visit(year, when)` for the part of each year that lies within `span`.
template <class Visit>
void each_year(When span, Visit visit) {
  for (auto year = static_cast<std::size_t>(span.from / kMonthsPerYear);; ++year) {
    const double start = static_cast<double>(year) * kMonthsPerYear;
    if (!(start < span.to)) return;
    const When when{start > span.from ? start : span.from,
                    start + kMonthsPerYear < span.to ? start + kMonthsPerYear : span.to};
    if (when.months() > 1e-9) visit(year, when);
  }
}

}  // namespace flopcost

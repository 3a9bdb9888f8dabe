#include "cost/ledger.hpp"

#include <cmath>

namespace flopcost {

Discounting::Discounting(double yearly_rate)
    : log_per_month_(yearly_rate == 0 ? 0 : -std::log1p(yearly_rate) / kMonthsPerYear) {}

double Discounting::factor(When when) const {
  if (log_per_month_ == 0) return 1;
  const auto at_month = [&](double month) { return std::exp(log_per_month_ * month); };
  const double first = std::ceil(when.from);
  const double last = std::floor(when.to);
  if (when.from == when.to || first > last) return at_month(round_up(when.to));
  const double whole_months =
      at_month(first + 1) * std::expm1(log_per_month_ * (last - first)) / std::expm1(log_per_month_);
  const double before = first > when.from ? (first - when.from) * at_month(first) : 0;
  const double after = when.to > last ? (when.to - last) * at_month(last + 1) : 0;
  return (before + whole_months + after) / when.months();
}

void Ledger::surcharge(const LineKind& kind, const Mark& since, const Rate<Unit::usd>& share) {
  if (share.value == 0 || !share.applies) return;
  total_ += (total_ - since.total) * share.value;
  present_ += (present_ - since.present) * share.value;
  if (entries_ == nullptr) return;
  for (std::size_t i = since.entries, end = entries_->size(); i < end; ++i) {
    const Entry base = (*entries_)[i];
    entries_->push_back({kind, part, Unit::usd, base.quantity * base.rate, share.value, share.source, base.when});
  }
}

}  // namespace flopcost

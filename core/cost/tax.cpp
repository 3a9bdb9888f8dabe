#include <algorithm>
#include <array>

#include "cost/relief.hpp"

namespace flopcost {
namespace {

constexpr LineKind kTax{"tax", "Tax saved", Category::relief, Purpose::tax};
constexpr Months kTaxYear{kMonthsPerYear};
/// Longer than any job that can be priced.
constexpr std::size_t kMostTaxYears = 200;
/// IRS Publication 946, table A-1: five-year property under the half-year convention.
constexpr std::array kMacrs5{0.20, 0.32, 0.192, 0.1152, 0.1152, 0.0576};

/// The share of an asset's price that is deducted in a year, which counts from 1, while it is in service.
double written_off_in(std::size_t year, std::size_t first_year, const Asset& asset, TaxDepreciation method) {
  switch (asset.equipment ? method : TaxDepreciation::straight_line) {
    case TaxDepreciation::immediate:
      return year == first_year ? 1 : 0;
    case TaxDepreciation::macrs5:
      return year - first_year < kMacrs5.size() ? kMacrs5.at(year - first_year) : 0;
    case TaxDepreciation::straight_line:
      break;
  }
  const Months end = kTaxYear * static_cast<double>(year);
  const When wearing = asset.in_service.within(When::until(asset.in_service.from + asset.life));
  return std::max(0.0, wearing.within({end - kTaxYear, end}).length() / asset.life);
}

void depreciate(const Entry& entry, const Asset& asset, TaxDepreciation method, Relief& deductions) {
  const auto last = static_cast<std::size_t>(std::max(1.0, round_up(asset.in_service.to / kTaxYear)));
  const std::size_t first = std::min(last, static_cast<std::size_t>(asset.in_service.from / kTaxYear) + 1);
  double left = 1;
  for (std::size_t year = first; year <= last; ++year) {
    const double share = written_off_in(year, first, asset, method);
    deductions.add(entry, year, entry.whole() * share);
    left -= share;
  }
  // Hardware that is kept is valued as if it were sold, but that saves no real tax.
  deductions.add(entry, last, entry.whole() * left, !asset.sold);
}

}  // namespace

void Ledger::save_tax(const Finance& finance) {
  Relief deductions(kTaxYear);
  for (const Entry& entry : entries()) {
    const Account& account = account_of(entry);
    if (account.asset != kNoAsset) {
      depreciate(entry, assets_[account.asset], finance.tax_depreciation.get(), deductions);
    } else if (account.deductible) {
      each_step(entry.paid, kTaxYear, kMostTaxYears, [&](std::size_t year, double share) {
        deductions.add(entry, std::max<std::size_t>(year, 1), entry.whole() * share);
      });
    }
  }
  open({});
  deductions.post(kTax, finance.tax_rate, finance.tax_rate.source, [&](const Entry& entry) { record_last(entry); });
}

}  // namespace flopcost

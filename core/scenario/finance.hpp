#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/input.hpp"

namespace flopcost {

enum class TaxDepreciation : std::uint8_t { straight_line, immediate, macrs5 };

/// A sum that meets one provider's charges until it runs out or expires.
struct Allowance {
  /// Credits are a gift. A spend commitment is money that is owed to the provider in any case.
  enum class Kind : std::uint8_t { credit, spend_commitment };

  Kind kind = Kind::credit;
  std::string provider;
  Money sum;
  Months lasts;
  /// Where the document has it, such as "finance.credits.0".
  std::string path;
};

struct Finance {
  Number discount_rate, rent_change_per_year, tax_rate;
  Choice<TaxDepreciation> tax_depreciation;
  /// In the order in which they are spent: credits first, and of each kind the first to expire.
  std::vector<Allowance> allowances;
};

}  // namespace flopcost

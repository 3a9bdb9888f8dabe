#pragma once

#include "api/json.hpp"
#include "scenario/finance.hpp"

namespace flopcost {

/// Reads `finance.credits` and `finance.spend_commitments`.
std::vector<Allowance> read_allowances(const Json& finance, Faults& faults);
/// The currency is for those who show the answer, so the engine only checks it.
void check_currency(const Json& currency, Faults& faults);

}  // namespace flopcost

#pragma once

#include "api/json.hpp"
#include "cost/ledger.hpp"

namespace flopcost {

/// The terms that tell one contract from another: how it is paid for, when it starts and when it was quoted.
void write_contract(const Source& source, Json& into);
/// How much of each allowance a closed ledger has used.
Json write_allowances(const Finance& finance, const Ledger& ledger);

}  // namespace flopcost

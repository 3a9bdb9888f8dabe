#pragma once

#include "cost/ledger.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// Costs that any kind of option may have. `years` is how much of the yearly cost falls to this work.
void add_extras(const Workload& workload, const Option& option, double years, When when,
                const Ledger::Mark& option_start, Ledger& ledger);
/// Licences for node-hours that are paid for, which this also meters.
void add_licences(const Option& option, double node_hours, When when, Ledger& ledger);
void meter_energy(const Option& option, double kwh, Ledger& ledger);
/// The whole cost of moving to the option's software.
double porting_usd(const Option& option);

}  // namespace flopcost

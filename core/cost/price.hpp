#pragma once

#include "cost/ledger.hpp"

namespace flopcost {

/// Empties the ledger, posts the plan's charges and closes it.
Cost price(const Plan& plan, const Market& market, Ledger& ledger);

// Sellers' rules, which a plan is made by and a result shows.

/// What a capacity block bills for this long: whole days, and past some length whole weeks.
Hours booked_hours(const Block& block, Hours time);
/// The hourly price for a fleet of this size.
Rate<NodeHours> hourly_rate(const Rental& rental, double nodes);
/// Those of a spot fleet that are rented on demand.
double on_demand_nodes(const Source& source, double nodes, bool rounded = true);
/// The price at which work beyond a fixed fleet or a booking is rented. It may be unknown.
const Rate<NodeHours>& overflow_rate(const Source& source);
/// The user's figure, or else the one for a fleet of this size.
Rate<Nodes> fabric_rate(const Source& owned, double nodes);
double staff_for(const Source& owned, double nodes, bool rounded = true);
/// The whole cost of moving to the source's software.
Money porting_cost(const Source& source);

}  // namespace flopcost

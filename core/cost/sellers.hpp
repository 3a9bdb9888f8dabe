#pragma once

#include "cost/price.hpp"

// The parts of `price`: each kind of seller is priced once.

namespace flopcost {

void post_charges(const Pool& pool, const Rental& rental, const Market& market, Ledger& ledger);
void post_charges(const Pool& pool, const Owned& owned, const Market& market, Ledger& ledger);
/// The loan on servers that cost this `price`, and are `held` from their purchase to their sale.
void post_loan(const Pool& pool, const Owned& owned, Money price, When held, Ledger& ledger);
/// As many terms of a lease as cover the time `used`.
void post_lease(const Pool& pool, const Owned& owned, const Order& order, When used, Ledger& ledger);
/// Rent for a period's work until a fixed fleet is ready.
void post_bridge(const Pool& pool, const Period& period, Months ready, const Market& market, Ledger& ledger);
/// Storage, traffic and monitoring for one period of a rental, in which `billed` node-hours are paid for.
void post_services(const Pool& pool, const Services& services, const Period& period, NodeHours billed, Ledger& ledger);
/// Licences for node-hours that are paid for. This also meters them, with the energy that they take.
void post_licences(const Source& source, NodeHours paid, Kwh energy, When when, Ledger& ledger);

/// For charges that are on no seller's bill.
inline Account own_account(const Pool& pool) { return {pool.part, &pool.source->contingency_share}; }

/// Only what is signed today binds.
inline Payment owed_from(Months signing) { return signing == Months(0) ? Payment::binding : Payment::cash; }

/// The node-hours of a period's work that fall in a part of it.
inline NodeHours busy_in(const Period& period, When part) {
  return period.busy * (part.length() / period.when.length());
}

}  // namespace flopcost

#pragma once

#include "cost/price.hpp"

// The parts of `price`: each kind of seller is priced once.

namespace flopcost {

void post_charges(const Pool& pool, const Rental& rental, const Market& market, Ledger& ledger);
void post_charges(const Pool& pool, const Owned& owned, const Market& market, Ledger& ledger);
/// Storage, traffic and monitoring for one period of a rental, in which `billed` node-hours are paid for.
void post_services(const Pool& pool, const Services& services, const Period& period, NodeHours billed, Ledger& ledger);
/// Licences for node-hours that are paid for. This also meters them, with the energy that they take.
void post_licences(const Source& source, NodeHours paid, Kwh energy, When when, Ledger& ledger);

/// For charges that are on no seller's bill.
inline Account own_account(const Pool& pool) { return {pool.part, &pool.source->contingency_share}; }

}  // namespace flopcost

#pragma once

#include "plan/tariff.hpp"

namespace flopcost {

/// Whether these nodes in service break a source's limits or the site's, as about the number of nodes that do.
double nodes_past_limits(const Planning& planning, std::span<const double> held);

/// Improves a book's orders at these prices, by the best layer of changes again and again, in strides that halve from
/// the size of the fleet down to one node. So the time grows only with the logarithm of that size.
///
/// Unless `thorough`, it tries fewer ways to round a trade between nodes of different sizes.
void descend(const Planning& planning, PriceProbe& probe, const Tariff& tariff, bool thorough, OrderBook& book);

}  // namespace flopcost

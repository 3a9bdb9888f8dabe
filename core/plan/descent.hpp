#pragma once

#include "plan/tariff.hpp"

namespace flopcost {

/// Whether these nodes in service break a source's limits or the site's, as about the number of nodes that do.
double nodes_past_limits(const Planning& planning, std::span<const double> held);

struct RememberedMonth {
  std::uint64_t key = 0;
  double cost = 0;
  /// Missing, or past a limit.
  double nodes_amiss = 0;
};

/// The costs of months that were dispatched before, by a hash of all that they rest on. One search's descents share
/// it, since most months are the same from one to the next.
using MonthMemory = std::vector<RememberedMonth>;

/// Improves a book's orders at these prices, by the best layer of changes again and again, in strides that halve from
/// the size of the fleet down to one node. So the time grows only with the logarithm of that size.
///
/// Unless `thorough`, it tries fewer ways to round a trade between nodes of different sizes.
void descend(const Planning& planning, PriceProbe& probe, const Tariff& tariff, bool thorough, MonthMemory& memory,
             OrderBook& book);

}  // namespace flopcost

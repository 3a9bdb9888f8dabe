#pragma once

#include <functional>
#include <span>
#include <vector>

#include "plan/order_book.hpp"

namespace flopcost {

/// So many nodes more or fewer in one order.
struct Change {
  std::size_t source;
  std::size_t month;
  double nodes;
};

/// The nodes that are added to an order of each source, and that are taken from one.
struct Stride {
  std::vector<double> more;
  std::vector<double> fewer;
  bool operator==(const Stride&) const = default;
};

/// Stands for no source.
inline constexpr std::size_t kNoSource = kMostSources;

/// What a month costs, beyond what it does now, with a stride more of one source and a stride fewer of another.
using MonthChange = std::function<double(std::size_t month, std::size_t added, std::size_t removed)>;

/// The cheapest of all sets of changes in which no month is served by more than one order that grows and one that
/// shrinks. Such a set can shift a whole ladder of terms, or trade one long term for several short ones. It is found
/// exactly, by going through the months with the cheapest way to reach each pair of such orders.
///
/// `prices` has the cost of a node in each order, and is unlimited for an order that may not change.
std::vector<Change> best_layer(const Planning& planning, const Grid<double>& ordered, const Grid<double>& prices,
                               const Stride& stride, const MonthChange& month_change);

}  // namespace flopcost

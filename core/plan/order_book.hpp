#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "plan/abilities.hpp"
#include "plan/timeline.hpp"

namespace flopcost {

using SourceSet = std::bitset<kMostSources>;

/// Hourly work changes seller partway through a month: for `share` of it, these rates hold in place of the book's.
struct Changeover {
  std::size_t month = 0;
  double share = 0;
  std::vector<double> rates;
};

/// All that a plan decides.
struct OrderBook {
  std::shared_ptr<const Abilities> abilities;
  /// By source, then by the month of the order.
  Grid<double> nodes;
  std::vector<Booking> runs;
  /// By month, then by source: what a busy node is taken to cost when the work is shared out. Unlimited bars a source.
  Grid<double> rates;
  Changeover changeover;

  /// Once the book is final: the most nodes of each source and the most chips in all at once, and the busiest source.
  std::vector<double> most_nodes;
  double most_accelerators = 0;
  std::size_t busiest = 0;
};

/// How one source supplies a plan.
struct Supply {
  const Source* source = nullptr;
  bool hourly = false;
  /// An order serves from so many months later, for so many.
  std::size_t lead = 0;
  std::size_t span = 0;
  /// A plan puts no work on it before this month.
  std::size_t ported_by = 0;
  double fewest = 1;
  double most = kUnlimited;
};

/// The work and the sources of one plan.
struct Planning {
  Planning(const Workload& whole, const Option& of, const Abilities& abilities, Timeline work_by_month);

  const Workload& workload;
  const Option& option;
  Timeline timeline;
  std::vector<Supply> supplies;
  /// By part, then by source: the demand that a node meets, and the nodes in a replica.
  Grid<double> work;
  Grid<double> grain;
  /// Until this month an option with no hourly source rents at its bridge price.
  std::size_t bridged_until = 0;

  /// The months that an order serves, as the first and the one after the last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> served_by(std::size_t source, std::size_t month) const {
    const std::size_t from = std::min(timeline.months, month + supplies[source].lead);
    return {from, std::min(timeline.months, from + supplies[source].span)};
  }
  /// No more nodes of a source could be of use to standing work at once.
  [[nodiscard]] double most_wanted(std::size_t source) const;
  /// By month, then by source: the nodes in service.
  [[nodiscard]] Grid<double> held(const Grid<double>& ordered) const;
  [[nodiscard]] Order order(std::size_t source, std::size_t month, double nodes) const;
  /// A pool with no periods yet.
  Pool& add_pool(std::size_t source, Plan& plan) const;
  /// By date, with the blocks that runs have to themselves.
  [[nodiscard]] std::vector<Order> orders_of(const OrderBook& book, std::size_t source) const;
};

}  // namespace flopcost

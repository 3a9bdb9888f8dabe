#pragma once

#include <cstdint>
#include <optional>

#include "base/small_vector.hpp"
#include "cost/when.hpp"
#include "scenario/finance.hpp"
#include "scenario/option.hpp"
#include "scenario/workload.hpp"

// All that the cost code is told of the work.

namespace flopcost {

/// A plan for ongoing work has a period for each year, or for each month in which demand changes.
inline constexpr std::size_t kMostPeriods = 240;

/// The sources of a `plan` option follow `first_source` in their order.
enum class Part : std::uint8_t { whole, base, burst, first_source };

inline Part part_of(const Option& option, const Source& source) {
  if (option.is<Planned>()) return static_cast<Part>(static_cast<int>(Part::first_source) + (&source - &option.base()));
  return !option.is<Hybrid>() ? Part::whole : &source == &option.base() ? Part::base : Part::burst;
}

struct Period {
  When when;
  /// The fixed fleet, or the most nodes rented at once.
  double held_nodes = 0;
  NodeHours busy;
  /// Work beyond a fixed fleet, which is rented on demand.
  NodeHours overflow;
};

/// One term, one block or one life of hardware. It is never renewed, and only an order of month 0 is signed today.
struct Order {
  Months month;
  double nodes = 0;
  /// The length of a capacity block.
  Hours booked;
};

template <class Orders>
double nodes_in(const Orders& orders) {
  double nodes = 0;
  for (const Order& order : orders) nodes += order.nodes;
  return nodes;
}

/// The data that goes with a pool's work.
struct Footprint {
  Gb stored;
  Gb sent_out;
  /// The pool's part of the plan's work, which is also its part of the data.
  double share = 1;
};

/// Where a job's hours on each node go.
struct JobHours {
  Hours working;
  Hours lost;
  Hours setup;
  Hours elapsed;
  /// With the rest of its booking, or its share of a fixed fleet's idle time.
  Hours billed;
};

/// Nodes from one source.
struct Pool {
  Pool(const Source* from, Part role) : source(from), part(role) {}

  const Source* source;
  Part part;
  SmallVector<Period, kMostPeriods> periods;
  Footprint data;
  /// By date. With none, a fixed fleet is ordered today and renewed. With some, its periods may have gaps, their
  /// nodes bear only the running costs, and the work ends when it `stops`.
  SmallVector<Order, kMostPlanMonths + kMostParts> orders;
  Months stops;
  /// The work goes on after the last period, so what is left of a term is still paid but is not this plan's cost.
  bool continues = false;
  /// How long it was planned for. If its periods end sooner, the hardware is sold and the terms are still owed.
  Months planned;
  /// The length of each capacity block.
  Hours booking;
  /// A job has one period, and pays only its share of a fixed fleet.
  std::optional<JobHours> job;
  /// So many plans like this one share the cost of a port.
  double ports_shared_by = 1;
  /// False in a bound on many plans, which must not round up to whole posts or on-demand nodes.
  bool rounded = true;

  [[nodiscard]] Months end() const { return orders.empty() ? periods.back().when.to : stops; }
};

/// Tokens bought from an API.
struct TokenPeriod {
  When when;
  /// Prompt tokens that were not found in the cache, and those that were.
  MillionTokens input;
  MillionTokens cached;
  MillionTokens output;
};

struct Plan {
  explicit Plan(const Option& of) : option(&of) {}

  const Option* option;
  SmallVector<Pool, kMostSources> pools;
  SmallVector<TokenPeriod, kMostPeriods> tokens;
  /// When the work is done, from its own start.
  Months end;
  /// For a job: the same from today, and what each day until then costs, if anything.
  Hours finish;
  const Rate<Days>* delay_rate = nullptr;

  /// The part of a total that is not that cost of waiting.
  [[nodiscard]] Money billed(Money total) const {
    return delay_rate != nullptr ? total - delay_rate->each() * to_days(finish).value() : total;
  }
};

/// What money and rents do over time.
struct Market {
  double discount_rate = 0;
  double rent_change_per_year = 0;
  /// A change in all rents that comes at once, and whether the first term or block was signed before it.
  double rent_shock = 1;
  bool signed_before_shock = false;
  /// The buyer's allowances and tax. Null for a price without them.
  const Finance* finance = nullptr;

  /// As a multiple of today's.
  [[nodiscard]] double rent_in(Months month) const {
    const double years = std::floor(month.value() / kMonthsPerYear);
    return years == 0 || rent_change_per_year == 0 ? rent_shock
                                                   : rent_shock * std::pow(1 + rent_change_per_year, years);
  }
  [[nodiscard]] double rent_for_term_from(Months month) const {
    return month == Months(0) && signed_before_shock ? 1 : rent_in(month);
  }
};

}  // namespace flopcost

#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "cost/price.hpp"
#include "performance/speed_cache.hpp"
#include "plan/reason.hpp"

namespace flopcost {

/// What the engine works with beside a scenario.
struct Workspace {
  const Catalog& catalog;
  SpeedCache& speeds;
};

/// What the performance model says of a job on one fleet, before the user's own figures; and the block booked for it.
struct JobFit {
  double estimate = kUnknown;
  double at_peak = kUnknown;
  Bytes checkpoint;
  Hours booked;
};

/// One way to put a source's nodes to ongoing work, as the performance model sees it.
struct Capability {
  double nodes = 1;
  /// The demand's accelerators that one chip replaces, or the output tokens a second of one chip.
  double estimate = kUnknown;
  Replica replica;
  double replicas = 0;
};

/// An option that is no hybrid has the same in both.
struct OngoingFit {
  Capability base;
  Capability burst;
};

struct OrderBook;
double most_nodes_in(const OrderBook& book, std::size_t source);

/// What was chosen for an option. A simulation keeps this while the world around it changes.
struct Fleet {
  /// For a job, the whole fleet. For ongoing work, the most nodes ever in use.
  double nodes = 0;
  /// The fixed part.
  double base_nodes = 0;
  std::variant<JobFit, OngoingFit> fit;
  /// For an option that is met by orders over time. Its `fit` is then only that of its busiest source.
  std::shared_ptr<const OrderBook> orders;

  [[nodiscard]] const JobFit& job() const { return std::get<JobFit>(fit); }
  [[nodiscard]] const OngoingFit& ongoing() const { return std::get<OngoingFit>(fit); }
  /// The nodes of a hybrid's part or of the whole option, or the most that a plan has of a source.
  [[nodiscard]] double nodes_of(const Option& option, const Source& source) const {
    if (orders != nullptr) return most_nodes_in(*orders, static_cast<std::size_t>(&source - &option.base()));
    return !option.is<Hybrid>() ? nodes : &source == &option.base() ? base_nodes : nodes - base_nodes;
  }
};

/// Something that happens to ongoing work, as multiples of what was expected.
struct Shock {
  double demand = 1;
  double rent = 1;
};

inline Market market_of(const Scenario& scenario, Shock shock = {}, bool signed_before = false) {
  return {scenario.finance.discount_rate, known_or(scenario.finance.rent_change_per_year, 0), shock.rent, signed_before,
          &scenario.finance};
}

/// Which of a hybrid's parts the constraints allow.
struct Allowed {
  bool base = true;
  bool burst = true;
};

/// An option, sized and priced; or the reason why it is not.
struct Outcome {
  std::optional<Reason> failure;
  Fleet fleet;
  Cost cost;
  /// For a job: how long it runs, and when it is done, from today.
  Hours elapsed{kUnknown};
  Hours finish{kUnknown};
  /// What its price holds only on: other work, or capacity at a floor price.
  std::optional<Reason> condition;
  /// What it would cost but for a constraint.
  Money ruled_out_present{kUnknown};

  [[nodiscard]] bool ok() const { return !failure; }
  [[nodiscard]] bool can_win() const { return ok() && !condition; }
};

inline Outcome failed(Reason reason) { return {.failure = std::move(reason)}; }

}  // namespace flopcost

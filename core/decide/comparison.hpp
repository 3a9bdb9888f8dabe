#pragma once

#include <vector>

#include "decide/decision.hpp"
#include "decide/gap.hpp"
#include "scenario/address.hpp"

namespace flopcost {

/// AWS cut its H100 list price by this much in one step in 2025.
inline constexpr double kRentFall = 0.44;
inline constexpr double kDemandFall = 0.5;

struct Downside {
  Money present{kUnknown};
  /// Against the option that would have been best had the shock been foreseen.
  Money loss{kUnknown};
};

/// A delivery or a port whose length is only assumed, and so is not held against the deadline.
struct AssumedWait {
  Address input;
  bool delivery = false;
  Days length;
  bool late = false;
};

/// An option's figures that rest on the other options, or on what might have been.
struct Contrast {
  std::optional<CostGap> gap;
  double payback_month = kUnknown;
  Downside demand_halves;
  Downside rents_fall;
  Money porting;
  double repaid_after_runs = kUnknown;
  int porting_against = -1;
  /// For a spot job: the discount off on-demand that would just cover the interruptions, and the one on offer.
  double spot_discount_needed = kUnknown;
  double spot_discount = kUnknown;
  std::vector<AssumedWait> waits;
};

struct Comparison {
  std::vector<Outcome> outcomes;
  /// Empty for an option that is not ok.
  std::vector<Statement> statements;
  std::vector<Contrast> contrasts;
  Decision decision;
  int cheapest = -1;
  int payback_against = -1;
  /// The winner if there were no credits or spend commitments. It is worked out only where there are some.
  int winner_without_allowances = -1;
};

Comparison compare(const Scenario& scenario, const Workspace& workspace);
/// From month 0.
std::vector<Money> cumulative_cost(const Ledger& ledger);

}  // namespace flopcost

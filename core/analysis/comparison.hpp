#pragma once

#include <array>
#include <vector>

#include "analysis/statement.hpp"

namespace flopcost {

/// AWS cut its H100 list price by this much in one step in 2025.
inline constexpr double kRentFall = 0.44;

struct Downside {
  double present = kUnknown;
  /// Against the option that would have been best had the shock been foreseen.
  double loss = kUnknown;
};

/// An option's figures that rest on the other options too.
struct Standing {
  double payback_month = kUnknown;
  Downside demand_halves;
  Downside rents_fall;
  double porting_usd = 0;
  double repaid_after_runs = kUnknown;
  int porting_against = -1;
  /// For a spot job: the discount off on-demand that would just cover the interruptions.
  double spot_discount_needed = kUnknown;
};

struct Comparison {
  std::vector<Outcome> outcomes;
  /// Empty for an option that is not ok.
  std::vector<Statement> statements;
  std::vector<Standing> standings;
  int cheapest = -1;
  int fastest = -1;
  int payback_against = -1;
};

Comparison compare(const Scenario& scenario, const Workbench& bench);
/// The cheapest option that ties up no money: on demand or an API, or failing those spot. -1 if there is none.
int pay_as_you_go(const Scenario& scenario, std::span<const Outcome> outcomes);

}  // namespace flopcost

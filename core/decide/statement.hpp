#pragma once

#include <optional>
#include <vector>

#include "cost/bill.hpp"
#include "plan/job.hpp"

namespace flopcost {

/// Together they make up the total.
struct TokenPrices {
  Money per_million_input;
  Money per_million_output;
};

struct OngoingFigures {
  Money monthly;
  /// Present cost over the present value of the accelerator-hours used.
  Money levelised;
  std::optional<TokenPrices> token_prices;
};

/// The closed ledger of a priced option, and what it bought.
struct Statement {
  Ledger ledger;
  /// The chip that does most of its work. An API has none.
  const Chip* chip = nullptr;
  double useful_accelerator_hours = 0;
  /// For ongoing work: the hours that its own chips are at work, however fast they are.
  double busy_accelerator_hours = 0;
  std::variant<JobTime, OngoingFigures> work;
};

/// For each accelerator-hour: the list rate of a plain rental, and the total over the hours paid for and the useful
/// ones.
struct HourlyRates {
  Money sticker{kUnknown};
  Money all_in;
  Money useful;
};

HourlyRates hourly_rates(const Option& option, const Fleet& fleet, const Statement& statement);
Statement build_statement(const Scenario& scenario, const Option& option, const Fleet& fleet);
/// The same fleet's present cost at the fast and the slow end of its speed estimate.
std::pair<Money, Money> cost_at_speed_limits(const Scenario& scenario, const Option& option, const Outcome& outcome);

}  // namespace flopcost

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/evaluate.hpp"

namespace flopcost {

/// The entries of one kind, summed.
struct Line {
  std::string id;
  std::string label;
  Category category = Category::other;
  bool capital = false;
  Unit unit = Unit::once;
  double quantity = 0;
  double rate = 0;
  const Provenance* source = nullptr;

  [[nodiscard]] double amount() const { return quantity * rate; }
};

/// Together they make up the total.
struct TokenPrices {
  double per_million_input = 0;
  double per_million_output = 0;
};

/// The accounts of a priced option.
struct Statement {
  std::vector<Line> lines;
  /// From month 0.
  std::vector<double> cash_flow;
  std::vector<double> cumulative;
  Meters meters;
  double capital = 0;
  double upfront = 0;
  double committed = 0;
  double useful_accelerator_hours = 0;
  /// For a job.
  JobPlan plan;
  /// For standing work.
  double monthly = kUnknown;
  double levelised = kUnknown;
  std::optional<TokenPrices> token_prices;
};

Statement draw_up(const Scenario& scenario, const Option& option, const Outcome& outcome);
/// The same fleet's present cost at the fast and the slow end of its speed estimate.
std::pair<double, double> cost_at_speed_limits(const Scenario& scenario, const Option& option, const Outcome& outcome);

}  // namespace flopcost

#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "plan/size_plan.hpp"

namespace flopcost {

/// Present costs when the forecast proves wrong just after today's orders are signed. Each is unknown if the plan's
/// sources could not then do the work.
struct Stress {
  std::string_view name;
  Shock shock;
  /// With every order placed as it was planned; with the later ones planned again; and had the shock been foreseen.
  Money unchanged{kUnknown};
  Money replanned{kUnknown};
  Money foreseen{kUnknown};

  [[nodiscard]] Money regret() const { return replanned - foreseen; }
  [[nodiscard]] Money worth_of_flexibility() const { return unchanged - replanned; }
};

struct PlanReview {
  /// By `Policy`.
  std::array<Outcome, 3> policies;
  std::vector<Stress> stresses;
};

PlanReview review_plan(const Scenario& scenario, const Option& option, const Fleet& fleet);

/// For a plan with nothing to mix: the shortlist's machines, and the other ways in which each of its instances is sold.
std::vector<Option> shortlisted_sources(const Scenario& scenario, const Workspace& workspace);

}  // namespace flopcost

#pragma once

#include "plan/judge.hpp"

namespace flopcost {

/// What a search may not change.
struct PlanRules {
  /// By source, then by month: the nodes of an order that is fixed, and unknown for the others.
  Grid<double> fixed;
  SourceSet barred;
  /// Hourly sources serve only before this month.
  std::size_t hourly_until = kMostPlanMonths;
  /// Runs that start today stay where they are booked.
  bool keeps_todays_runs = false;
};

/// The cheapest book that it finds, or the one that comes nearest to doing the work.
///
/// Orders are found by descent on a tariff. Around that it tries each booking of a training run, and doing without each
/// source that costs something to use at all. An allowance or a cap on commitments is met by bending the tariff until
/// the plan just uses it up. The whole bill decides between all of these.
///
/// It starts from `start`, which must have the abilities. Unless `thorough`, it keeps that book's runs.
Trial search_plan(const Planning& planning, const Market& market, const PlanRules& rules, OrderBook start,
                  bool thorough);

}  // namespace flopcost

#pragma once

#include <cstdint>

#include "plan/fleet.hpp"

namespace flopcost {

/// Whether the option is met by orders over time: a plan, or any option for a portfolio.
inline bool is_planned(const Workload& workload, const Option& option) {
  return option.is<Planned>() || workload.is<Portfolio>();
}

/// Chooses the cheapest orders. Like any fleet they are planned for the whole horizon, whatever the exit.
Outcome size_plan(const Scenario& scenario, const Option& option, const Workspace& workspace, Shock shock);

/// How much of a plan stands when a shock comes, just after today's orders are signed.
enum class Kept : std::uint8_t {
  /// It was foreseen.
  nothing,
  signed_now,
};

Outcome replan(const Scenario& scenario, const Option& option, const Fleet& fleet, Shock shock, Kept kept,
               bool thorough);

/// The simple policies that a plan is measured against. Hardware is bridged by the hour until the first can arrive.
enum class Policy : std::uint8_t { on_demand, committed, owned };

/// The best plan from only those of its sources, with no order fixed and no cap. It fails if there are none.
Outcome plan_by_policy(const Scenario& scenario, const Option& option, const Fleet& fleet, Policy policy);

/// The same orders, with each estimated speed at one end of its range.
Fleet at_speed_limit(const Option& option, Fleet fleet, double Input::*end);
/// The same orders, at the speeds that the sources reach on the work as it is now.
Fleet refit_plan(const Scenario& scenario, const Option& option, Fleet fleet, const Workspace& workspace);

}  // namespace flopcost

#pragma once

#include <span>

#include "plan/fleet.hpp"
#include "scenario/address.hpp"

namespace flopcost {

/// An input's value; or, where the engine works it out from the fleet (nodes, a speed, a volume rate), what it used.
double effective_value(const Scenario& scenario, const Address& address, std::span<const Outcome> outcomes);

}  // namespace flopcost

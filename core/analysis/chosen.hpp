#pragma once

#include "analysis/evaluate.hpp"
#include "scenario/paths.hpp"

namespace flopcost {

/// An input's value; or, where it was left to the engine (nodes, a speed, a checkpoint time), what the engine chose.
double effective_value(const Scenario& scenario, const Address& address, std::span<const Outcome> outcomes);

}  // namespace flopcost

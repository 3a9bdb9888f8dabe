#pragma once

#include "decide/statement.hpp"

namespace flopcost {

/// Dearer chip-hours, more of them for the same work, and then what `Purpose` names.
enum class Cause : std::uint8_t { price, speed, idle, port, delay, interruptions, overheads, allowances, tax };

/// How much more one option costs than another today, and the largest part of that.
struct CostGap {
  Money present;
  Cause cause = Cause::price;
  Money from_cause;
};

struct Billed {
  const Option& option;
  const Statement& statement;
};

CostGap gap_between(const Scenario& scenario, const Billed& one, const Billed& other);

}  // namespace flopcost

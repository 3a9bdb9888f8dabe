#pragma once

#include <cstdint>
#include <string>

#include "base/units.hpp"

namespace flopcost {

struct Provenance;

/// A number, flag or choice of a scenario, with where it came from.
struct Input {
  double value = kUnknown;
  /// Its plausible range, where it is uncertain.
  double low = kUnknown;
  double high = kUnknown;
  const Provenance* source = nullptr;
  /// What the user wrote. It is kept while the input has no effect, when `value` is unknown.
  double given = kUnknown;
  bool stated = false;
  bool applies = true;

  void state(double number) {
    value = given = number;
    stated = true;
  }

  // NOLINTNEXTLINE(google-explicit-constructor): formulas read as formulas.
  operator double() const { return value; }
};

struct Flag : Input {
  [[nodiscard]] bool on() const { return value == 1; }
};

template <class Enum>
struct Choice : Input {
  [[nodiscard]] Enum get() const { return static_cast<Enum>(static_cast<int>(known_or(value, 0))); }
  [[nodiscard]] bool is(Enum choice) const { return get() == choice; }
};

struct Name {
  std::string value;
  bool stated = false;
};

/// What is bought. A quantity can be priced only by a rate of the same unit, or the code does not compile.
enum class Unit : std::uint8_t {
  node_hour,
  node,
  node_year,
  accelerator_year,
  hour,
  year,
  once,
  gb,
  gb_month,
  thousand_requests,
  metric_month,
  kwh,
  kw,
  kw_month,
  engineer_year,
  million_tokens,
  usd,
};

template <Unit>
struct Quantity {
  double value;
};

/// US dollars for one of a unit.
template <Unit U>
struct Rate : Input {
  /// A rate worked out from this one, which keeps its source.
  [[nodiscard]] Rate times(double factor) const {
    Rate scaled = *this;
    scaled.value *= factor;
    return scaled;
  }
};

template <Unit U>
Rate<U> rate_of(double usd, const Provenance* source) {
  Rate<U> rate;
  rate.value = usd;
  rate.source = source;
  return rate;
}

}  // namespace flopcost

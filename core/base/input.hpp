#pragma once

#include <string>

#include "base/quantity.hpp"

namespace flopcost {

struct Provenance;

/// A number, flag or choice of a scenario, with where it came from. The types below say what it holds.
struct Input {
  double value = kUnknown;
  /// Its plausible range, where it is uncertain.
  double low = kUnknown;
  double high = kUnknown;
  const Provenance* source = nullptr;
  /// What it was set to, in place of its default. This is kept while it has no effect, when `value` is unknown.
  double given = kUnknown;
  /// The user set it. An analysis may also move an assumption, which then stays an assumption.
  bool stated = false;
  bool applies = true;

  void state(double number) {
    value = given = number;
    stated = true;
  }
};

inline bool known(const Input& input) { return known(input.value); }

/// A count, a share or a ratio.
struct Number : Input {
  // NOLINTNEXTLINE(google-explicit-constructor): it has no unit to lose.
  operator double() const { return value; }
};

template <class Q>
struct Measure : Input {
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read as formulas.
  operator Q() const { return Q(value); }
  [[nodiscard]] Q or_else(Q fallback) const { return known(value) ? Q(value) : fallback; }
};

/// US dollars for one of a quantity. Only that quantity can be priced by it.
template <class Q>
struct Rate : Input {
  Rate() = default;
  Rate(Money each, const Provenance* from) : Input{.value = each.value(), .source = from} {}

  [[nodiscard]] Money each() const { return Money(value); }
  /// A rate worked out from this one, which keeps its source.
  [[nodiscard]] Rate times(double factor) const {
    Rate scaled = *this;
    scaled.value *= factor;
    return scaled;
  }
};

struct Flag : Input {
  [[nodiscard]] bool on() const { return value == 1; }
};

template <class Enum>
struct Choice : Input {
  /// One that does not apply is the first of its choices.
  [[nodiscard]] Enum get() const { return static_cast<Enum>(static_cast<int>(known_or(value, 0))); }
  [[nodiscard]] bool is(Enum choice) const { return get() == choice; }
};

struct Name {
  std::string value;
  bool stated = false;
};

}  // namespace flopcost

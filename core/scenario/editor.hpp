#pragma once

#include <vector>

#include "scenario/address.hpp"

namespace flopcost {

/// One input, and the same field of any other options that take its value.
struct Lever {
  Address input;
  std::vector<Address> with;

  [[nodiscard]] bool holds(const Address& address) const;
  /// Whether it can change the cost of this option.
  [[nodiscard]] bool moves(const Scenario& scenario, std::size_t option) const;
};

/// A copy of a resolved scenario whose inputs can be changed. It is the only way in which an analysis changes one, and
/// it gives what reading the document with that value in it gives.
class Editor {
 public:
  enum class As : std::uint8_t {
    typed,
    /// For a draw from an assumption's own range: stating an input can change its meaning, as a stated lead time counts
    /// against the deadline.
    assumption,
  };

  Editor(Scenario resolved, const Catalog& catalog) : scenario_(std::move(resolved)), catalog_(catalog) {}

  /// The defaults that follow from it move too. An unknown value leaves the input out.
  void set(const Address& address, double value, As as = As::typed);
  void set(const Lever& lever, double value);

  /// Null if the inputs now contradict one another.
  const Scenario* scenario();

 private:
  Scenario scenario_;
  const Catalog& catalog_;
  /// Defaults are refilled when the scenario is next read, so that many changes share the work.
  std::vector<const Field*> stale_;
  bool all_stale_ = false;
  bool sound_ = true;
};

}  // namespace flopcost

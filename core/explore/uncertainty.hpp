#pragma once

#include <string>
#include <vector>

#include "scenario/editor.hpp"

namespace flopcost {

/// An input with a range.
struct Uncertain {
  Address address;
  double low = 0;
  double median = 0;
  double high = 0;
  /// `low` and `high` are then its ends; otherwise its 10th and 90th percentiles.
  bool uniform = false;
  /// A range that the user gave is typed in; an assumption's own range leaves it an assumption.
  Editor::As as = Editor::As::assumption;
  /// The logarithms of `low` and `high` over the median, where all are positive.
  double log_low = kUnknown;
  double log_high = kUnknown;

  /// The value at a uniform draw, and at the same draw as a standard normal.
  [[nodiscard]] double at(double share, double normal) const;
};

/// Inputs that are one unknown, such as a chip's speed in two options, and so move together.
struct UncertainGroup {
  std::string name;
  std::vector<Uncertain> inputs;
};

/// The default ranges of a resolved scenario, replaced by the user's own where given. With `drivers`, the main inputs
/// that have no range are added, at a fifth either way.
std::vector<UncertainGroup> uncertainties(const Scenario& scenario, const Catalog& catalog, bool drivers);
/// Checks the user's ranges against the inputs that they name.
void check_ranges(const Scenario& scenario, const Catalog& catalog, Faults& faults);

}  // namespace flopcost

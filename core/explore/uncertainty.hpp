#pragma once

#include <string>
#include <vector>

#include "scenario/editor.hpp"
#include "scenario/spread.hpp"

namespace flopcost {

/// An input with a range.
struct Uncertain {
  Address address;
  Spread spread;

  /// A range that the user gave is typed in; an assumption's own range leaves it an assumption.
  void set(Editor& editor, double value) const {
    editor.set(address, value, spread.yours ? Editor::As::typed : Editor::As::assumption);
  }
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

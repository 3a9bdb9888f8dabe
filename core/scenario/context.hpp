#pragma once

#include <string_view>

#include "scenario/scenario.hpp"

namespace flopcost {

/// What a default may depend on: the catalogue, and the inputs above it in the field table.
struct Context {
  const Catalog& catalog;
  const Figures& figures;
  const Scenario& scenario;
  /// Null for a field that is not an option's.
  const Option* option = nullptr;

  [[nodiscard]] const Workload& workload() const { return scenario.workload; }
  [[nodiscard]] bool typical() const { return scenario.typical; }
  /// The node's size beside the eight accelerators that server figures are listed for.
  [[nodiscard]] double node_scale() const { return option->accelerators_per_node / 8; }

  /// An assumption. It is named so that a link can carry it past a change of mind.
  [[nodiscard]] Input assumed(std::string_view name, double value) const;
  /// A catalogue figure with its range, or an unknown.
  [[nodiscard]] Input listed(std::string_view id, double scale = 1) const;
  [[nodiscard]] Input server(std::string_view figure, double scale = 1) const;
  /// The provider's figure for the option's region, or else the nearest one that stands in for it.
  [[nodiscard]] const Figure* service(std::string_view name) const;
  /// The same, but never another provider's.
  [[nodiscard]] const Figure* own_service(std::string_view name) const;
};

Input input_from(const Figure* figure, double scale = 1);
/// A value that follows from other inputs.
Input derived(double value);
/// An assumption that is part of the format and never changes, such as an extra cost of zero.
Input plainly(double value);
/// Gives an input a range, as multiples of its value.
Input spread(Input input, double low, double high);

/// Sources for values that no catalogue entry stands behind.
const Provenance& assumed_source();
const Provenance& derived_source();
const Provenance& user_source();

}  // namespace flopcost

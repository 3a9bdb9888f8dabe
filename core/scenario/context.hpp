#pragma once

#include <span>
#include <string_view>

#include "scenario/owner.hpp"

namespace flopcost {

/// What a default may depend on: the catalogue, and the inputs above it in the field table.
struct Context {
  const Catalog& catalog;
  const Figures& figures;
  Owner owner;

  [[nodiscard]] const Workload& workload() const { return *owner.work; }
  [[nodiscard]] const Source& source() const { return *owner.source; }
  /// For a part that the field's own place guarantees.
  template <class Part>
  [[nodiscard]] const Part& get() const {
    return *owner.find<Part>();
  }
  template <class Part>
  [[nodiscard]] bool has() const {
    return owner.find<Part>() != nullptr;
  }
  [[nodiscard]] bool assumes_typical() const { return owner.scenario->assumes_typical; }
  /// The node's size beside the eight accelerators that server figures are listed for.
  [[nodiscard]] double node_scale() const { return source().node.accelerators_per_node / 8; }

  /// An assumption. It is named so that a link can carry it past a change of mind.
  [[nodiscard]] Number assumed(std::string_view name, double value) const;
  /// The same for a choice, which a link carries by name so that the choices may be reordered.
  [[nodiscard]] Number assumed(std::string_view name, std::span<const std::string_view> choices,
                               std::string_view choice) const;
  /// A catalogue figure with its range, or an unknown.
  [[nodiscard]] Number listed(std::string_view id, double scale = 1) const;
  [[nodiscard]] Number server(std::string_view figure, double scale = 1) const;
  /// The provider's figure for the rental's region, or else the nearest one that stands in for it.
  [[nodiscard]] const Figure* service(std::string_view name) const;
  /// The same, but never another provider's.
  [[nodiscard]] const Figure* own_service(std::string_view name) const;
};

Number input_from(const Figure* figure, double scale = 1);
Number sourced(double value, const Provenance* source);
/// A value that follows from other inputs.
Number derived(double value);
/// An assumption that is part of the format and never changes, such as an extra cost of zero.
Number constant(double value);
/// `low` and `high` are multiples of the value.
Number with_range(Number input, double low, double high);

const Provenance& derived_source();
const Provenance& user_source();

}  // namespace flopcost

#pragma once

#include <string_view>

#include "base/text.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

enum class Constraint : std::uint8_t { none, on_site, no_interruptions, needs_cuda, region };

/// The first constraint that rules a source out. Null stands for an API, which has no site, chip or region.
inline Constraint broken_by(const Constraints& constraints, const Source* source) {
  const bool owned = source != nullptr && source->is<Owned>();
  if (constraints.on_site.on() && !owned) return Constraint::on_site;
  if (source == nullptr) return constraints.region.stated ? Constraint::region : Constraint::none;
  if (constraints.no_interruptions.on() && source->is<Spot>()) return Constraint::no_interruptions;
  if (constraints.needs_cuda.on() && source->chip().software != "cuda") return Constraint::needs_cuda;
  if (!constraints.region.stated || owned) return Constraint::none;
  const Rental& rental = *source->as<Rental>();
  const std::string_view wanted = constraints.region.value;
  return same_name(rental.region.value, wanted) || same_name(rental.area, wanted) ? Constraint::none
                                                                                  : Constraint::region;
}

}  // namespace flopcost

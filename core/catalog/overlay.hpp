#pragma once

#include "catalog/catalog.hpp"

namespace flopcost {

/// Lays a link's or a user's entries over a catalogue. A pinned entry that the catalogue still agrees with is passed
/// over, so that it keeps its source.
void overlay(Catalog& catalog, const Catalog& patch);

}  // namespace flopcost

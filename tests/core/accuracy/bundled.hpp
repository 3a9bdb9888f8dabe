#pragma once

#include <string_view>

#include "api/engine.hpp"
#include "bundled_catalog.hpp"
#include "performance/model/hardware.hpp"

namespace flopcost {

/// The catalogue that ships, whose constants and defaults these tests hold against published figures.
inline const Catalog& bundled() {
  static const Catalog catalog = parse_catalog(bundled_catalog_json());
  return catalog;
}

inline NodeShape bundled_node(std::string_view chip) { return usual_node(*bundled().find_chip(chip)); }

}  // namespace flopcost

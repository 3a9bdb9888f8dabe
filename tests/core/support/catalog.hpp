#pragma once

#include <string_view>

#include "api/engine.hpp"
#include "bundled_catalog.hpp"
#include "performance/hardware.hpp"

namespace flopcost {

inline const Catalog& test_catalog() {
  static const Catalog catalog = parse_catalog(bundled_catalog_json());
  return catalog;
}

inline const Architecture& preset(std::string_view id) { return test_catalog().find_model(id)->architecture; }
inline NodeShape node_of(std::string_view chip) { return usual_node(*test_catalog().find_chip(chip)); }

}  // namespace flopcost

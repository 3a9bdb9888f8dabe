#pragma once

#include "api/engine.hpp"
#include "bundled_catalog.hpp"

namespace flopcost {

inline const Catalog& test_catalog() {
  static const Catalog catalog = parse_catalog(bundled_catalog_json());
  return catalog;
}

}  // namespace flopcost

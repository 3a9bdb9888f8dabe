#pragma once

#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "api/engine.hpp"
#include "performance/model/hardware.hpp"

namespace flopcost {

/// A small, frozen extract of pricing/, so that new prices, runs and fits move no test. Only accuracy/ reads the real
/// one.
inline const std::string& test_catalog_json() {
  static const std::string text = [] {
    std::ifstream file("tests/core/support/catalog.json");
    return std::string(std::istreambuf_iterator<char>(file), {});
  }();
  return text;
}

inline const Catalog& test_catalog() {
  static const Catalog catalog = parse_catalog(test_catalog_json());
  return catalog;
}

inline const Architecture& preset(std::string_view id) { return test_catalog().find_model(id)->architecture; }
inline NodeShape node_of(std::string_view chip) { return usual_node(*test_catalog().find_chip(chip)); }

}  // namespace flopcost

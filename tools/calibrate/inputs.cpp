#include "inputs.hpp"

#include <nlohmann/json.hpp>

#include "api/engine.hpp"
#include "files.hpp"

namespace flopcost::calibrate {

std::map<std::string, Chip> read_chips(const std::filesystem::path& root) {
  std::map<std::string, Chip> chips;
  for (const Chip& chip : parse_catalog(read_text(root / "pricing/accelerators.json")).chips) chips[chip.id] = chip;
  return chips;
}

Architecture read_architecture(const nlohmann::json& columns) {
  nlohmann::json model = columns;
  model["id"] = "run";
  return parse_catalog(nlohmann::json{{"models", {model}}}.dump()).models.at(0).architecture;
}

}  // namespace flopcost::calibrate

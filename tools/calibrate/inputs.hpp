#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "catalog/architecture.hpp"
#include "catalog/chip.hpp"

namespace flopcost::calibrate {

/// pricing/accelerators.json, by id.
std::map<std::string, Chip> read_chips(const std::filesystem::path& root);
Architecture read_architecture(const nlohmann::json& columns);

}  // namespace flopcost::calibrate

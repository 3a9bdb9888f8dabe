#pragma once

#include <filesystem>

#include "files.hpp"

namespace flopcost::calibrate {

/// Fits the serving constants to pricing/runs/serving.json, and reports their cross-validated accuracy.
Outputs calibrate_serving(const std::filesystem::path& root);

}  // namespace flopcost::calibrate

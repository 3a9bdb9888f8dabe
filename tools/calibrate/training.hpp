#pragma once

#include "files.hpp"

namespace flopcost::calibrate {

/// Fits the training constants to the published runs, and reports their cross-validated accuracy.
Outputs calibrate_training(const std::filesystem::path& root);

}  // namespace flopcost::calibrate

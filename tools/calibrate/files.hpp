#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace flopcost::calibrate {

/// What a calibration writes: the text of each file, by its path from the repository's root.
using Outputs = std::map<std::string, std::string>;

/// Empty if the file cannot be read.
std::string read_text(const std::filesystem::path& path);
/// Whether two texts are the same, but for numbers that differ by a rounding of their last digit.
bool same_within_rounding(const std::string& left, const std::string& right);

}  // namespace flopcost::calibrate

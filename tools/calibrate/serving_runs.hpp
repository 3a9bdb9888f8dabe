#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "performance/serving/serving.hpp"

namespace flopcost::calibrate {

/// A published measurement. What the source does not give is `kUnknown`.
struct ServingRun {
  std::string id;
  std::string source_group;
  std::string model;
  std::string precision;
  ServingJob job;
  const Chip* chip = nullptr;
  LoadTest test;
  double output_tokens_per_s = kUnknown;
  double ttft_ms = kUnknown;
  double tpot_ms = kUnknown;
  /// The reasons to doubt it, such as that it is a community's port.
  int flags = 0;
  bool community_port = false;
};

using ServingRuns = std::vector<ServingRun>;

/// pricing/runs/serving.json. The runs point into `chips`.
ServingRuns read_serving_runs(const std::filesystem::path& root, const std::map<std::string, Chip>& chips);

}  // namespace flopcost::calibrate

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "performance/training/training.hpp"

namespace flopcost::calibrate {

/// A published measurement, as the query that would predict it.
struct TrainingRun {
  std::string id;
  std::string model;
  std::string source;
  std::string flag;
  int year = 0;
  Chip chip;
  int chips = 0;
  TrainingJob job;
  double tokens_per_s_per_chip = 0;
};

using TrainingRuns = std::vector<TrainingRun>;

/// Flagged as slow for a known cause.
inline bool is_handicapped(const TrainingRun& run) {
  return run.flag == "untuned" || run.flag == "nonstandard_hardware";
}

/// Steady-state benchmarks.
TrainingRuns read_training_runs(const std::filesystem::path& root);
/// Finished runs that can be compared. Where one does not state its set-up, a typical one stands in.
TrainingRuns read_whole_runs(const std::filesystem::path& root);

}  // namespace flopcost::calibrate

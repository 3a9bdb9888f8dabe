#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "performance/model/model.hpp"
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
  /// As published. The fit is told it, and a prediction is not.
  Routing routing = Routing::automatic;
  /// The rate is that of a finished run, with its overheads and failures, and not a steady one.
  bool whole = false;
  /// What failures leave of it.
  double goodput = 1;
  double tokens_per_s_per_chip = 0;
};

using TrainingRuns = std::vector<TrainingRun>;

using RunTest = bool (*)(const TrainingRun&);

inline bool any_run(const TrainingRun& /*run*/) { return true; }
inline bool is_team(const TrainingRun& run) { return run.job.stack == Stack::team; }
inline bool is_vendor(const TrainingRun& run) { return !is_team(run); }
inline bool is_fp8(const TrainingRun& run) { return run.job.precision == Precision::fp8; }
inline bool is_tuning(const TrainingRun& run) { return run.job.method != Method::pretrain; }
inline bool on_images(const TrainingRun& run) { return run.job.samples != Samples::text; }
inline bool has_experts(const TrainingRun& run) { return expert_layers(run.job.model) > 0; }
/// Flagged as slow for a known cause.
inline bool is_handicapped(const TrainingRun& run) {
  return run.flag == "untuned" || run.flag == "nonstandard_hardware" || run.flag == "unfused_attention";
}

struct TrainingData {
  /// Benchmarks, fine-tunes and whole runs. Where one does not state its set-up, a typical one stands in.
  TrainingRuns runs;
  /// Facts about the chips that an estimate reads.
  FigureMap given;
};

TrainingData read_training_data(const std::filesystem::path& root);

}  // namespace flopcost::calibrate

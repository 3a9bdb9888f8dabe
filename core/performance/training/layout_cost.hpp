#pragma once

#include "performance/training/layout_fabric.hpp"
#include "performance/training/layout_work.hpp"

// The time and memory of a layout, built up in the order in which the search chooses it.

namespace flopcost {

/// All that does not depend on the layout.
struct Setting {
  const TrainingJob& job;
  const TrainingConstants& constants;
  TokenWork work;
  Fabric fabric;
  double memory_bytes_per_s = 0;
  double straggler_share = 0;
};

/// Seconds of one chip, by cause.
struct Busy {
  double compute = 0;
  double tensor = 0;
  double context = 0;
  double expert = 0;

  [[nodiscard]] double total() const { return compute + tensor + context + expert; }
};

/// How each layer is divided. Times are for all layers, as if there were no pipeline.
struct LayerSplit {
  int tensor = 1;
  int context = 1;
  int expert = 1;
  /// A token counts on the context rank that holds it.
  Busy per_token;
  Busy per_micro_batch;
  /// The share of each matrix that the fullest tensor rank holds.
  double tensor_share = 1;
  double expert_share = 1;
};

/// A split with its pipeline, its replicas and their batch.
struct ChipGrid {
  const LayerSplit& split;
  int pipeline = 1;
  int data = 1;
  /// On the fullest replica.
  double sequences = 1;
  int stage_layers = 1;
  /// The slowest stage's time over the mean stage's.
  double unevenness = 1;

  [[nodiscard]] int ranks() const { return data * split.context; }
  [[nodiscard]] int chips() const { return ranks() * split.tensor * pipeline; }
};

/// How the replicas store and exchange the model's state.
struct StatePlan {
  Sharding sharding = Sharding::none;
  int group = 1;
  ChipMemory memory;
  /// Before any of it is hidden.
  double seconds_per_micro_batch = 0;
  double seconds_per_step = 0;
  double optimizer_seconds = 0;
};

struct StepSchedule {
  int micro_batch = 1;
  double micro_batches = 1;
  int interleave = 1;
  Recompute recompute = Recompute::none;
};

Setting make_setting(const TrainingJob& job, const NodeShape& node, int chips, const TrainingConstants& constants);
LayerSplit split_layers(const Setting& setting, int tensor, int context, int expert);
double stage_unevenness(const Setting& setting, int pipeline);
StatePlan plan_state(const Setting& setting, const ChipGrid& grid, Sharding sharding, int group);
double activation_bytes(const Setting& setting, const ChipGrid& grid, const StepSchedule& schedule);
/// More recomputation never shortens it.
StepTime step_time(const Setting& setting, const ChipGrid& grid, const StatePlan& state, const StepSchedule& schedule);

inline double total(const StepTime& step) {
  return step.compute + step.recompute + step.tensor + step.context + step.expert + step.pipeline + step.data +
         step.optimizer;
}

inline double total(const ChipMemory& memory) {
  return memory.weights + memory.gradients + memory.optimizer + memory.activations;
}

}  // namespace flopcost

#pragma once

#include "performance/training/training.hpp"

namespace flopcost {

inline constexpr double kBytesPer16Bits = 2;
/// A 32-bit master weight and Adam's two moments.
inline constexpr double kOptimizerBytes = 12;

/// What is left of the optimiser's state in 16 bits.
inline constexpr double kCompactShare = 0.5;

/// A job of hours can bear updating its weights on the host. Nobody pre-trains that way, and adapters need not.
inline bool may_offload(const TrainingJob& job) { return job.method == Method::finetune; }

/// Parameters by how a layout divides them.
struct ParameterSplit {
  double layers = 0;
  double experts = 0;
  double table = 0;
};

/// An amount under each policy of recomputation.
struct ByRecompute {
  double none = 0;
  double selective = 0;
  double full = 0;

  [[nodiscard]] double operator[](Recompute policy) const {
    if (policy == Recompute::full) return full;
    return policy == Recompute::selective ? selective : none;
  }
};

/// What a job asks of a chip before any layout divides it. Seconds are for one token, forward and backward.
struct TokenWork {
  double seconds = 0;
  /// The parts of `seconds` in attention scores and in the output layer.
  double attention_seconds = 0;
  double head_seconds = 0;
  /// The part in routed experts.
  double expert_seconds = 0;
  /// Every further tensor rank reads and writes each layer's full width again, and makes each expert narrower.
  double seconds_per_tensor_rank = 0;
  ByRecompute recompute_seconds;
  /// What a mean layer keeps of one token for the backward pass.
  ByRecompute kept_bytes;
  ParameterSplit held;
  ParameterSplit trained;
  /// The mean size of a held weight.
  double weight_bytes = kBytesPer16Bits;
  /// Attention blocks and MLPs, and the layers with experts.
  double sublayers = 0;
  double expert_layers = 0;
  /// What a token sends to one expert, and what all its layers show to the rest of a split sequence.
  double routed_bytes = 0;
  double context_bytes = 0;
};

TokenWork token_work(const TrainingJob& job, const Chip& chip, const TrainingConstants& constants);
/// All of them, or with LoRA the adapters'.
double trained_parameters(const TrainingJob& job);
/// The mean size of a weight as it is held.
double bytes_per_weight(const TrainingJob& job);
/// The state of n-gram tables. Their rows are spread over all the chips, and a step touches few of them.
ChipMemory table_state(const TrainingJob& job, int chips);
/// Frozen weights need no gradient, so LoRA multiplies by each of them twice, not three times.
double matmul_passes(const TrainingJob& job);
/// The chip's dense peak at the job's precision.
double peak_flops(const TrainingJob& job, const Chip& chip);

}  // namespace flopcost

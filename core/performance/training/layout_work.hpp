#pragma once

#include "performance/training/training.hpp"

namespace flopcost {

inline constexpr double kBytesPer16Bits = 2;
/// A 32-bit master weight and Adam's two moments.
inline constexpr double kOptimizerBytes = 12;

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
  /// Every further tensor rank reads and writes each layer's full width again.
  double seconds_per_tensor_rank = 0;
  ByRecompute recompute_seconds;
  /// What a mean layer keeps of one token for the backward pass.
  ByRecompute kept_bytes;
  ParameterSplit held;
  ParameterSplit trained;
};

TokenWork token_work(const TrainingJob& job, const Chip& chip, const TrainingConstants& constants);
/// All of them, or with LoRA the adapters'.
double trained_parameters(const TrainingJob& job);
/// Frozen weights need no gradient, so LoRA multiplies by each of them twice, not three times.
double matmul_passes(const TrainingJob& job);
/// The chip's dense peak at the job's precision.
double peak_flops(const TrainingJob& job, const Chip& chip);

}  // namespace flopcost

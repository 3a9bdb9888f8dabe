#pragma once

#include <algorithm>
#include <cmath>

#include "performance/training/layout_cost.hpp"

namespace flopcost {

/// A time that no step on a grid beats. It is far cheaper than `step_time`, and rises as more is decided.
class StepFloor {
 public:
  StepFloor(const Setting& setting, const ChipGrid& grid)
      : setting_(&setting), sequences_(grid.sequences), later_stages_(grid.pipeline - 1) {
    const LayerSplit& split = grid.split;
    const double tokens = grid.sequences * setting.job.seq_len / split.context;
    const double stage_tokens = tokens / grid.pipeline;
    work_ = stage_tokens * split.per_token.total() * grid.unevenness;
    per_micro_batch_ = split.per_micro_batch.total() / grid.pipeline * grid.unevenness;
    per_step_ = setting.straggler_share * stage_tokens * split.per_token.compute;
    recomputed_tokens_ = stage_tokens * split.tensor_share * grid.unevenness;
    if (grid.pipeline == 1) return;
    const double bytes = 2 * tokens * kBytesPer16Bits * setting.job.model.hidden / split.tensor;
    per_chunk_ = setting.constants.exposed_tensor * bytes * setting.fabric.send(grid.chips()).seconds_per_byte;
  }

  void add(const StatePlan& state) {
    exchange_ = setting_->constants.exposed_data * state.seconds_per_micro_batch;
    per_step_ += setting_->constants.exposed_data * state.seconds_per_step + state.optimizer_seconds;
  }
  /// For steps that recompute at least this much.
  void add(Recompute policy) { work_ += recomputed_tokens_ * setting_->work.recompute_seconds[policy]; }

  [[nodiscard]] double at(double micro_batches, int interleave) const {
    const double bubble = later_stages_ / (interleave * micro_batches);
    return (work_ + micro_batches * per_micro_batch_ + interleave * per_chunk_) * (1 + bubble) +
           micro_batches * exchange_ + per_step_;
  }

  /// For this many micro-batches or fewer, with up to `deepest` chunks on each stage.
  [[nodiscard]] double up_to(double micro_batches, int deepest) const {
    return (work_ + per_chunk_) * (1 + later_stages_ / (deepest * micro_batches)) + per_step_;
  }

  /// For any number of micro-batches, with one chunk on each stage or with `deepest`.
  [[nodiscard]] double least(int deepest) const {
    if (later_stages_ == 0) return at(1, 1);
    return deepest > 1 ? std::min(least_with(1), least_with(deepest)) : least_with(1);
  }

 private:
  /// More micro-batches shrink the bubble and add fixed costs; this many, whole or not, would be best.
  [[nodiscard]] double least_with(int interleave) const {
    const double bubbled = (work_ + interleave * per_chunk_) * later_stages_ / interleave;
    return at(std::clamp(std::sqrt(bubbled / (per_micro_batch_ + exchange_)), 1.0, sequences_), interleave);
  }

  const Setting* setting_;
  double sequences_;
  double later_stages_;
  double work_ = 0;
  double recomputed_tokens_ = 0;
  double per_micro_batch_ = 0;
  double per_chunk_ = 0;
  double exchange_ = 0;
  double per_step_ = 0;
};

}  // namespace flopcost

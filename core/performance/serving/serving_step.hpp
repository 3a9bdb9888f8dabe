#pragma once

#include "performance/serving/serving_work.hpp"

namespace flopcost {

/// One copy of the model in one layout: what it holds, and what prefill and decode each cost on it.
class Worker {
 public:
  /// `work` must outlive this.
  Worker(const ServingWork& work, const ServingLayout& layout);

  [[nodiscard]] const ServingWork& work() const { return *work_; }
  [[nodiscard]] const ServingLayout& layout() const { return layout_; }
  /// A whole number. Zero if the chips cannot hold the weights and one sequence, and then nothing else may be asked.
  [[nodiscard]] double largest_batch() const { return largest_batch_; }
  [[nodiscard]] double weight_bytes_per_chip() const { return weight_bytes_; }
  [[nodiscard]] double cache_bytes_per_chip(double batch) const;

  /// One decode step of so many requests, with its drafts.
  [[nodiscard]] double step_seconds(double batch) const;
  /// How long a prompt takes on an idle worker.
  [[nodiscard]] double lone_prompt_seconds() const { return lone_prompt_seconds_; }
  /// How long each prompt keeps the worker busy when so many are read together.
  [[nodiscard]] double busy_seconds_per_prompt(double prompts) const;
  /// The most prompts that one pass takes.
  [[nodiscard]] double most_prompts() const { return most_prompts_; }
  /// Sending one prompt's cache to another worker, from all the chips that hold it.
  [[nodiscard]] double send_cache_seconds(const Link& link) const;

 private:
  void divide_memory();
  void time_collectives();
  /// One pass through every layer with this many tokens in each group and in all, leaving out attention itself.
  [[nodiscard]] double pass_seconds(double group_tokens, double tokens) const;
  [[nodiscard]] double expert_seconds(double tokens) const;
  /// So many prompts through every stage in turn.
  [[nodiscard]] double prompts_seconds(double prompts) const;

  const ServingWork* work_;
  ServingLayout layout_;
  /// The busiest chip's shares of a layer.
  double tensor_share_;
  double head_share_;
  double expert_share_;
  /// The fullest stage's share of the layers.
  double stage_share_;
  ServingWork::Sequence sequence_;
  double weight_bytes_ = 0;
  double largest_batch_ = 0;
  double most_prompts_ = 1;
  /// How much more than its share of the tokens the busiest group's experts get.
  double imbalance_ = 1;
  /// How many standard deviations above the mean the fullest of the groups lies.
  double fullest_deviations_ = 0;
  double fixed_seconds_ = 0;
  double seconds_per_token_ = 0;
  double exchange_seconds_per_token_ = 0;
  double seconds_per_sequence_ = 0;
  /// How much slower a full pipeline runs than an even one.
  double pipeline_drag_ = 1;
  double lone_prompt_seconds_ = 0;
};

}  // namespace flopcost

#pragma once

#include "performance/model/collectives.hpp"
#include "performance/serving/serving.hpp"

namespace flopcost {

/// How a replica's chips divide the model: `pipeline` stages of `expert` groups of `tensor` chips.
struct ServingLayout {
  int tensor = 1;
  int pipeline = 1;
  int expert = 1;
};

/// What a job asks of a kind of chip, before any layout divides it. Times are for one chip doing it all.
struct ServingWork {
  /// One group of weight matrices.
  struct Matrices {
    double bytes = 0;
    double read_seconds = 0;
    double seconds_per_token = 0;
  };

  ServingWork(const ServingJob& job, const NodeShape& node, const ServingConstants& constants);

  Architecture model;
  ServingConstants constants;
  double input_len = 0;
  double output_len = 0;
  Matrices attention;
  Matrices dense_mlp;
  Matrices experts;
  Matrices output_head;
  double input_table_bytes = 0;
  /// The logarithm of the chance that one token passes a given expert by.
  double log_expert_missed = 0;
  /// Reading and writing activations between matrices, for one token: what each tensor rank repeats, and what they
  /// share.
  double repeated_seconds_per_token = 0;
  double shared_seconds_per_token = 0;
  /// One sequence's cache at its longest.
  double cache_bytes = 0;
  /// One sequence's attention in one decode step, halfway through the reply.
  double cache_read_seconds = 0;
  double decode_attention_seconds = 0;
  double prompt_attention_seconds = 0;
  double usable_bytes_per_chip = 0;
  /// How many chips can talk without the network.
  int island = 1;
  Link scaleup;
  Link network;

  [[nodiscard]] double weight_bytes() const;
};

/// The memory and speed of one layout. Throughput and both latencies rise with the batch.
class ReplicaModel {
 public:
  /// `work` must outlive this.
  ReplicaModel(const ServingWork& work, const ServingLayout& layout);

  /// A whole number. Zero if the chips cannot hold the weights and one sequence.
  [[nodiscard]] double largest_batch() const { return largest_batch_; }
  /// The steady state with `batch` requests in flight, from one to `largest_batch()`, that arrived at random.
  [[nodiscard]] Replica at(double batch) const { return steady_state(batch, 1); }
  /// A load test, whose clients stay partly in step. Those that do not fit wait, which delays their first token.
  [[nodiscard]] Replica with_clients(double clients) const;

 private:
  void divide_memory();
  void time_collectives();
  void time_sequence();
  void time_prompt();
  /// One pass through every layer with this many tokens in each group and in all, leaving out attention itself.
  [[nodiscard]] double pass_seconds(double group_tokens, double tokens) const;
  [[nodiscard]] double decode_step_seconds(double batch) const;
  [[nodiscard]] Replica steady_state(double batch, double burst_prompts) const;

  const ServingWork* work_;
  ServingLayout layout_;
  /// The busiest chip's shares of a layer.
  double tensor_share_;
  double head_share_;
  double cache_share_;
  double expert_share_;
  /// The fullest stage's share of the layers.
  double stage_share_;
  double weight_bytes_ = 0;
  double sequence_bytes_ = 0;
  double largest_batch_ = 0;
  /// How much more than its share of the tokens the busiest group's experts get.
  double imbalance_ = 1;
  double fixed_seconds_ = 0;
  double seconds_per_token_ = 0;
  double seconds_per_sequence_ = 0;
  /// How much slower a full pipeline runs than an even one.
  double pipeline_drag_ = 1;
  /// How long one prompt takes, and how long it keeps the whole replica busy.
  double prompt_latency_seconds_ = 0;
  double prompt_busy_seconds_ = 0;
};

}  // namespace flopcost

#pragma once

#include <map>

#include "performance/model/collectives.hpp"
#include "performance/serving/serving.hpp"

namespace flopcost {

inline constexpr double kWideBytes = 2;
inline constexpr double kMsPerSecond = 1000;

/// Whether the job and the node say enough for an estimate.
bool can_model(const ServingJob& job, const NodeShape& node);

/// What a job asks of a kind of chip, before any layout divides it. Times are for one chip doing it all.
class ServingWork {
 public:
  /// One group of weight matrices.
  struct Matrices {
    double bytes = 0;
    double read_seconds = 0;
    double seconds_per_token = 0;
  };
  /// One sequence on the fullest of the chips that its heads are split over.
  struct Sequence {
    /// At the end of its prompt, and at the end of its reply.
    double prompt_bytes = 0;
    double bytes = 0;
    /// In a decode step halfway through the reply.
    double read_seconds = 0;
  };

  ServingWork(const ServingJob& job, const NodeShape& node, const ServingConstants& fitted);

  [[nodiscard]] double weight_bytes() const;
  [[nodiscard]] const Sequence& sequence(int tensor) const;

  ServingJob job;
  /// For the job's stack.
  ServingConstants constants;
  /// The tokens of a prompt that are not in the cache, and the decode steps of a reply.
  double new_tokens = 0;
  double reply_steps = 0;
  Matrices attention;
  Matrices dense_mlp;
  Matrices experts;
  Matrices output_head;
  double input_table_bytes = 0;
  /// The logarithm of the chance that one token passes a given expert by.
  double log_expert_missed = 0;
  /// What a token sends to one group's experts and gets back, in one layer.
  double routed_bytes = 0;
  /// Attention blocks and MLPs, each of which ends in an all-reduce.
  double blocks = 0;
  /// The share of the layers that a prompt passes through.
  double prompt_depth = 1;
  /// Starting the kernels of a decode step, and of a pass over prompts.
  double step_launch_seconds = 0;
  double prompt_launch_seconds = 0;
  /// Reading and writing activations between matrices, for one token: what each tensor rank repeats, and what they
  /// share.
  double repeated_seconds_per_token = 0;
  double shared_seconds_per_token = 0;
  /// The arithmetic of attention for one token halfway through the reply, and for one whole prompt.
  double decode_attention_seconds = 0;
  double prompt_attention_seconds = 0;
  double usable_bytes_per_chip = 0;
  /// How many chips can talk without the network.
  int island = 1;
  Link scaleup;
  Link network;

 private:
  void time_matrices(const Chip& chip);

  double bytes_per_s_ = 0;
  double cache_narrowing_ = 1;
  /// By tensor degree, since many layouts share each.
  mutable std::map<int, Sequence> sequences_;
};

}  // namespace flopcost

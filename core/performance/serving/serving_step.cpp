#include "performance/serving/serving_step.hpp"

#include <algorithm>
#include <cmath>

#include "performance/model/model.hpp"

namespace flopcost {
namespace {

// Assumptions that the published runs cannot settle. docs/serving.md lists them.
/// Of the memory that the weights leave; the rest holds activations. A lone sequence may take it all.
constexpr double kCacheFill = 0.9;
constexpr double kChunkTokens = 8192;
constexpr double kLargestGroupBatch = 1024;
constexpr double kPipelineStall = 0.4;
constexpr double kExpertImbalancePerDoubling = 0.05;

/// Two things that go on at once overlap, but least well where they take equally long.
double overlap(double one_seconds, double other_seconds) {
  return std::sqrt(one_seconds * one_seconds + other_seconds * other_seconds);
}

/// The largest share of whole things that anyone gets when they are dealt out.
double largest_share(double things, double holders) { return std::ceil(things / holders) / things; }

double scaleup_bytes_per_s(const ServingWork& work, double chips) {
  return work.scaleup.bytes_per_s * std::min(1.0, std::max(1.0, chips - 1) / work.constants.mesh_peers);
}

/// What a collective waits whatever its size, and what it takes for each token.
struct Exchange {
  double fixed_seconds = 0;
  double seconds_per_token = 0;
};

/// It moves as many bytes as a ring, but engines send small messages down a tree.
Exchange tensor_all_reduce(const ServingWork& work, double ranks) {
  const double bytes = kWideBytes * work.job.model.hidden;
  const double inside = std::min<double>(ranks, work.island);
  const double islands = std::ceil(ranks / inside);
  return {2 * (std::log2(inside) * work.scaleup.hop_seconds + std::log2(islands) * work.network.hop_seconds),
          all_reduce_seconds(bytes, inside, {scaleup_bytes_per_s(work, inside)}, islands, {work.network.bytes_per_s})};
}

/// A token goes once to each group that holds any of its experts, and comes back. It crosses the network once for each
/// island that it must reach.
Exchange expert_exchange(const ServingWork& work, const ServingLayout& layout) {
  const auto others_reached = [&](double places) {
    return (places - 1) * (1 - std::pow(1 - 1 / places, work.job.model.top_k));
  };
  const double chips = 1.0 * layout.tensor * layout.expert;
  const double inside = std::min<double>(chips, work.island);
  const double bytes = work.routed_bytes / layout.tensor;
  Exchange exchange{work.constants.exchange_us * 1e-6,
                    inside > 1 ? bytes * others_reached(layout.expert) / scaleup_bytes_per_s(work, inside) : 0};
  if (chips > inside) {
    const double islands = std::ceil(chips / inside);
    exchange.fixed_seconds += 2 * std::log2(islands) * work.network.hop_seconds;
    exchange.seconds_per_token += bytes * others_reached(islands) / work.network.bytes_per_s;
  }
  return exchange;
}

}  // namespace

Worker::Worker(const ServingWork& work, const ServingLayout& layout)
    : work_(&work),
      layout_(layout),
      tensor_share_(1.0 / layout.tensor),
      head_share_(largest_share(work.job.model.heads, layout.tensor)),
      expert_share_(largest_share(std::max(1, work.job.model.experts), layout.expert)),
      stage_share_(largest_share(work.job.model.layers, layout.pipeline)),
      sequence_(work.sequence(layout.tensor)) {
  divide_memory();
  if (largest_batch_ == 0) return;
  if (layout.expert > 1) {
    imbalance_ += kExpertImbalancePerDoubling * std::log2(layout.expert);
    fullest_deviations_ = std::sqrt(2 * std::log(layout.expert));
  }
  time_collectives();
  // A step checks all of a request's drafts on one read of its cache.
  const double attention = (1 + work.job.speculative_tokens) * work.decode_attention_seconds * head_share_;
  seconds_per_sequence_ = overlap(sequence_.read_seconds, attention) + work.constants.sequence_us * 1e-6;

  const double stages = layout.pipeline;
  pipeline_drag_ = stage_share_ * stages * (1 + kPipelineStall * (1 - 1 / stages));
  most_prompts_ = std::min(largest_batch_, layout.expert * std::max(1.0, kChunkTokens / work.new_tokens));
  // The chunks of a long prompt follow one another down the pipeline.
  const double filling = 1 + (stages - 1) / std::max(1.0, work.new_tokens / kChunkTokens);
  lone_prompt_seconds_ = prompts_seconds(1) * std::max(filling, pipeline_drag_) / stages;
}

void Worker::divide_memory() {
  const ServingWork& work = *work_;
  const double layers =
      work.attention.bytes * head_share_ + (work.dense_mlp.bytes + work.experts.bytes * expert_share_) * tensor_share_;
  // The first and last stages of a pipeline hold one vocabulary table each, and what drafts is about one more layer.
  const double tables = work.output_head.bytes + (layout_.pipeline == 1 ? work.input_table_bytes : 0);
  const double drafter = work.job.speculative_tokens > 0 ? 1.0 / work.job.model.layers : 0;
  weight_bytes_ = layers * (stage_share_ + drafter) + tables * tensor_share_;
  const double room = (work.usable_bytes_per_chip - weight_bytes_) / (sequence_.bytes * stage_share_);
  if (!(room >= 1)) return;
  const double in_group = std::floor(room * kCacheFill);
  largest_batch_ = layout_.expert * std::clamp(in_group, 1.0, kLargestGroupBatch * layout_.pipeline);
}

void Worker::time_collectives() {
  const ServingWork& work = *work_;
  fixed_seconds_ = work.step_launch_seconds;
  seconds_per_token_ = work.repeated_seconds_per_token + work.shared_seconds_per_token * tensor_share_;
  if (layout_.tensor > 1) {
    const Exchange reduce = tensor_all_reduce(work, layout_.tensor);
    fixed_seconds_ += work.blocks * reduce.fixed_seconds;
    seconds_per_token_ += work.blocks * reduce.seconds_per_token;
  }
  if (layout_.expert > 1) {
    const Exchange routed = expert_exchange(work, layout_);
    fixed_seconds_ += expert_layers(work.job.model) * routed.fixed_seconds;
    exchange_seconds_per_token_ = expert_layers(work.job.model) * routed.seconds_per_token;
  }
  if (layout_.pipeline > 1) {
    const Link near{scaleup_bytes_per_s(work, 2), work.scaleup.hop_seconds};
    const Link link = layout_.chips() > work.island ? work.network : near;
    const double sends = layout_.pipeline - 1;
    fixed_seconds_ += sends * link.hop_seconds;
    seconds_per_token_ += sends * kWideBytes * work.job.model.hidden * tensor_share_ / link.bytes_per_s;
  }
}

double Worker::cache_bytes_per_chip(double batch) const {
  return std::ceil(batch / layout_.expert) * sequence_.bytes * stage_share_;
}

double Worker::send_cache_seconds(const Link& link) const {
  return sequence_.prompt_bytes * stage_share_ / link.bytes_per_s;
}

double Worker::expert_seconds(double tokens) const {
  const ServingWork& work = *work_;
  // The pass waits for the group that has the most experts to read, which is one at the least.
  const double held = expert_share_ * work.job.model.experts;
  const double touched = 1 - std::exp(tokens * work.log_expert_missed);
  const double read = held * touched + fullest_deviations_ * std::sqrt(held * touched * (1 - touched));
  const double reached = std::clamp(read, 1.0, held);
  const double thinness = 1 + work.constants.expert_width * layout_.tensor / std::max(1, work.job.model.ffn);
  return tensor_share_ * overlap(reached / work.job.model.experts * work.experts.read_seconds,
                                 tokens * expert_share_ * imbalance_ * thinness * work.experts.seconds_per_token);
}

double Worker::pass_seconds(double group_tokens, double tokens) const {
  const ServingWork& work = *work_;
  const double read = work.attention.read_seconds * head_share_ + work.dense_mlp.read_seconds * tensor_share_;
  const double compute =
      work.attention.seconds_per_token * head_share_ + work.dense_mlp.seconds_per_token * tensor_share_;
  const double dense = group_tokens * seconds_per_token_ + overlap(read, group_tokens * compute);
  if (work.experts.bytes == 0) return fixed_seconds_ + dense;
  const double kernels = dense + expert_seconds(tokens);
  const double exchange = group_tokens * exchange_seconds_per_token_;
  // A tuned engine computes one half of a batch while the other half travels.
  return fixed_seconds_ + (work.job.tuned ? overlap(kernels, exchange) : kernels + exchange);
}

double Worker::step_seconds(double batch) const {
  const ServingWork& work = *work_;
  const double stages = layout_.pipeline;
  const double micro_batches = std::min(batch, stages);
  const double requests = batch / micro_batches;
  const double in_group = std::max(1.0, requests / layout_.expert);
  const auto head = [&](double tokens) {
    return tensor_share_ * overlap(work.output_head.read_seconds, tokens * work.output_head.seconds_per_token);
  };
  const double drafts = work.job.speculative_tokens;
  const double checked = 1 + drafts;
  double seconds = pass_seconds(checked * in_group, checked * requests) + head(checked * in_group) +
                   in_group * seconds_per_sequence_;
  if (drafts > 0) {
    const double layer = (pass_seconds(in_group, requests) + in_group * sequence_.read_seconds) / work.job.model.layers;
    seconds += drafts * (work.constants.draft_layers * layer + head(in_group));
  }
  // A lone request never waits for the stage ahead of it.
  return seconds * (1 + (pipeline_drag_ - 1) * (micro_batches - 1) / std::max(1.0, stages - 1));
}

double Worker::prompts_seconds(double prompts) const {
  const ServingWork& work = *work_;
  // A prompt belongs to one group, and the groups keep step, so those without a prompt wait.
  const double in_group = std::max(1.0, prompts / layout_.expert);
  const double chunks = std::max(1.0, in_group * work.new_tokens / kChunkTokens);
  const double chunk = pass_seconds(in_group * work.new_tokens / chunks, prompts * work.new_tokens / chunks) +
                       in_group * work.prompt_attention_seconds * head_share_ / chunks;
  return work.prompt_depth * chunks * overlap(chunk, work.prompt_launch_seconds);
}

double Worker::busy_seconds_per_prompt(double prompts) const {
  const double together = std::clamp(prompts, 1.0, most_prompts_);
  return prompts_seconds(together) / together * pipeline_drag_ / layout_.pipeline;
}

}  // namespace flopcost

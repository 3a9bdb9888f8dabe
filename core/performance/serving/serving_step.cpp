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
constexpr double kNetworkHopSeconds = 5e-6;
/// Norms, residual sums and casts read or write a layer's hidden state about this often.
constexpr double kHiddenStatePasses = 10;

constexpr double kWideBytes = 2;
constexpr double kSecondsPerMicrosecond = 1e-6;
constexpr double kMsPerSecond = 1000;

double bytes_per_weight(Precision precision) {
  if (precision == Precision::bf16 || precision == Precision::native) return kWideBytes;
  // Four bits, and an 8-bit scale for each 16 weights.
  return precision == Precision::fp4 || precision == Precision::int4 ? 4.5 / 8 : 1;
}

bool narrows_activations(Precision precision) { return precision == Precision::fp8 || precision == Precision::fp4; }

double cache_bits(const ServingJob& job) {
  if (job.kv_bits > 0) return job.kv_bits;
  return narrows_activations(job.precision) ? 8 : 16;
}

/// A chip that lacks a unit computes at the next width that it has.
double speedup_over_bf16(const Chip& chip, Precision precision, const ServingConstants& constants) {
  if (!narrows_activations(precision)) return 1;
  const double lead = std::max(0.0, known_or(chip.fp8_tflops, 0) / chip.bf16_tflops - 1);
  return (1 + constants.fp8_gain * lead) * (precision == Precision::fp4 ? constants.fp4_speedup : 1);
}

/// Latent attention decodes in the latent space, which saves reads and costs arithmetic.
double decode_flops_per_pair(const Architecture& model) {
  if (model.kv_lora_rank == 0) return attention_flops_per_pair(model);
  return 2.0 * model.heads * (kv_bytes_per_layer(model) / kWideBytes + model.kv_lora_rank);
}

/// Reading and arithmetic overlap, but least well where they take equally long.
double overlap(double read_seconds, double compute_seconds) {
  return std::sqrt(read_seconds * read_seconds + compute_seconds * compute_seconds);
}

/// The largest share of whole things that anyone gets when they are dealt out.
double largest_share(double things, double holders) { return std::ceil(things / holders) / things; }

double cache_heads(const Architecture& model) {
  if (model.kv_lora_rank > 0) return 1;
  return model.kv_heads > 0 ? model.kv_heads : model.heads;
}

Link scaleup_among(const ServingWork& work, double chips) {
  const double links_used = std::min(1.0, std::max(1.0, chips - 1) / work.constants.mesh_peers);
  return {.bytes_per_s = work.scaleup.bytes_per_s * links_used, .hop_seconds = work.scaleup.hop_seconds};
}

double tensor_all_reduce_seconds(const ServingWork& work, double bytes, double ranks) {
  const double inside = std::min<double>(ranks, work.island);
  return all_reduce_seconds(bytes, inside, scaleup_among(work, inside), std::ceil(ranks / inside), work.network);
}

/// Each chip sends straight to every other, so an exchange waits for one round and not for a ring.
double all_to_all_seconds(const ServingWork& work, double bytes, double ranks) {
  const double inside = std::min<double>(ranks, work.island);
  const double near = send_seconds(bytes * (inside - 1) / ranks, scaleup_among(work, inside));
  return ranks > inside ? near + send_seconds(bytes * (ranks - inside) / ranks, work.network) : near;
}

}  // namespace

ServingWork::ServingWork(const ServingJob& job, const NodeShape& node, const ServingConstants& constants)
    : model(job.model),
      constants(constants),
      input_len(std::max(1.0, job.input_len)),
      output_len(std::max(1.0, job.output_len)),
      usable_bytes_per_chip(job.usable_memory_share * node.chip->memory_gb * 1e9),
      island(std::max(node.chips, node.scaleup_domain)),
      scaleup{.bytes_per_s = node.scaleup_gb_per_s * 1e9 * constants.link_efficiency,
              .hop_seconds = constants.hop_us * kSecondsPerMicrosecond},
      network{.bytes_per_s = node.network_gbps * 1e9 / 8 / node.chips * constants.link_efficiency,
              .hop_seconds = scaleup.hop_seconds + kNetworkHopSeconds} {
  const double bytes_per_s = node.chip->memory_gb_per_s * 1e9 * constants.bandwidth_efficiency;
  const double wide_flops = node.chip->bf16_tflops * 1e12 * constants.matmul_efficiency;
  const double flops = wide_flops * speedup_over_bf16(*node.chip, job.precision, constants);
  const auto matrices = [&](double held, double used, double bytes_each, double rate) {
    return Matrices{.bytes = held * bytes_each,
                    .read_seconds = held * bytes_each / bytes_per_s,
                    .seconds_per_token = 2 * used / rate};
  };
  const ParameterParts parts = parameter_parts(model);
  const double width = bytes_per_weight(job.precision);
  attention = matrices(parts.attention, parts.attention, width, flops);
  dense_mlp = matrices(parts.dense_mlp, parts.dense_mlp, width, flops);
  experts = matrices(parts.routed_experts, parts.active_experts, width, flops);
  // Quantised checkpoints keep their vocabulary tables at 16 bits.
  output_head = matrices(parts.embedding, parts.embedding, kWideBytes, wide_flops);
  input_table_bytes = model.tied_embeddings ? 0 : output_head.bytes;
  if (model.experts > 0) log_expert_missed = std::log1p(-std::min(1.0, 1.0 * model.top_k / model.experts));

  // An MLP writes and reads about one value for each row of its weights; a token is copied to and from its experts.
  const double mlp_values = (parts.dense_mlp + parts.active_experts) / model.hidden;
  const double routed_values = 2.0 * expert_layers(model) * model.top_k * model.hidden;
  repeated_seconds_per_token = kWideBytes * kHiddenStatePasses * model.layers * model.hidden / bytes_per_s;
  shared_seconds_per_token = kWideBytes * (mlp_values + routed_values) / bytes_per_s;

  const double narrowing = cache_bits(job) / 16;
  const double attention_flops = wide_flops * constants.attention_efficiency;
  const double midway_bytes = kv_bytes(model, input_len + output_len / 2);
  cache_bytes = narrowing * kv_bytes(model, input_len + output_len);
  cache_read_seconds = narrowing * midway_bytes / (bytes_per_s * constants.cache_read_efficiency);
  decode_attention_seconds = midway_bytes / kv_bytes_per_layer(model) * decode_flops_per_pair(model) / attention_flops;
  prompt_attention_seconds = input_len * attention_flops_per_token(model, input_len) / attention_flops;
}

double ServingWork::weight_bytes() const {
  return attention.bytes + dense_mlp.bytes + experts.bytes + output_head.bytes + input_table_bytes;
}

ReplicaModel::ReplicaModel(const ServingWork& work, const ServingLayout& layout)
    : work_(&work),
      layout_(layout),
      tensor_share_(1.0 / layout.tensor),
      head_share_(largest_share(work.model.heads, layout.tensor)),
      cache_share_(largest_share(cache_heads(work.model), layout.tensor)),
      expert_share_(largest_share(std::max(1, work.model.experts), layout.expert)),
      stage_share_(largest_share(work.model.layers, layout.pipeline)) {
  divide_memory();
  if (largest_batch_ == 0) return;
  imbalance_ += kExpertImbalancePerDoubling * std::log2(layout.expert);
  time_collectives();
  time_sequence();
  time_prompt();
}

void ReplicaModel::divide_memory() {
  const ServingWork& work = *work_;
  const double layers =
      work.attention.bytes * head_share_ + (work.dense_mlp.bytes + work.experts.bytes * expert_share_) * tensor_share_;
  // The first and last stages of a pipeline hold one vocabulary table each.
  const double tables = work.output_head.bytes + (layout_.pipeline == 1 ? work.input_table_bytes : 0);
  weight_bytes_ = layers * stage_share_ + tables * tensor_share_;
  sequence_bytes_ = work.cache_bytes * cache_share_ * stage_share_;
  const double room = (work.usable_bytes_per_chip - weight_bytes_) / sequence_bytes_;
  if (!(room >= 1)) return;
  const double in_group = std::floor(room * kCacheFill);
  largest_batch_ = layout_.expert * std::clamp(in_group, 1.0, kLargestGroupBatch * layout_.pipeline);
}

void ReplicaModel::time_collectives() {
  const ServingWork& work = *work_;
  const Architecture& model = work.model;
  const double stage_chips = 1.0 * layout_.tensor * layout_.expert;
  const auto seconds = [&](double bytes) {
    double total = 2.0 * model.layers * tensor_all_reduce_seconds(work, bytes, layout_.tensor);
    if (layout_.expert > 1) {
      // A token goes once to each group that holds any of its experts, and comes back.
      const double sent = bytes * std::min(model.top_k, layout_.expert) * tensor_share_;
      total += 2.0 * expert_layers(model) * all_to_all_seconds(work, sent, stage_chips);
    }
    if (layout_.pipeline > 1) {
      const Link link = stage_chips * layout_.pipeline > work.island ? work.network : scaleup_among(work, 2);
      total += (layout_.pipeline - 1) * send_seconds(bytes * tensor_share_, link);
    }
    return total;
  };
  const double latency = seconds(0);
  fixed_seconds_ = latency + model.layers * work.constants.layer_us * kSecondsPerMicrosecond;
  seconds_per_token_ = seconds(kWideBytes * model.hidden) - latency + work.repeated_seconds_per_token +
                       work.shared_seconds_per_token * tensor_share_;
}

void ReplicaModel::time_sequence() {
  const ServingWork& work = *work_;
  // Latent attention has kernels of its own, which always share the read.
  const double unshared = work.model.kv_lora_rank > 0 ? 1 : work.model.heads * head_share_ / cache_heads(work.model);
  const double read_share = std::lerp(cache_share_, unshared, work.constants.cache_reread_share);
  seconds_per_sequence_ = overlap(work.cache_read_seconds * read_share, work.decode_attention_seconds * head_share_) +
                          work.constants.sequence_us * kSecondsPerMicrosecond;
}

void ReplicaModel::time_prompt() {
  const ServingWork& work = *work_;
  const double stages = layout_.pipeline;
  pipeline_drag_ = stage_share_ * stages * (1 + kPipelineStall * (1 - 1 / stages));
  // Short prompts share a chunk, or ride along with a decode step, so each pays for its part of a full one.
  const double chunks = work.input_len / kChunkTokens;
  const double seconds =
      chunks * pass_seconds(kChunkTokens, kChunkTokens * layout_.expert) + work.prompt_attention_seconds * head_share_;
  const double stage_seconds = seconds * pipeline_drag_ / stages;
  // The chunks of a long prompt follow one another down the pipeline.
  const double filling = (1 + (stages - 1) / std::max(1.0, chunks)) / stages;
  prompt_latency_seconds_ = std::max(seconds * filling, stage_seconds);
  prompt_busy_seconds_ = stage_seconds / layout_.expert;
}

double ReplicaModel::pass_seconds(double group_tokens, double tokens) const {
  const ServingWork& work = *work_;
  const double read = work.attention.read_seconds * head_share_ + work.dense_mlp.read_seconds * tensor_share_;
  const double compute =
      work.attention.seconds_per_token * head_share_ + work.dense_mlp.seconds_per_token * tensor_share_;
  const double dense = fixed_seconds_ + group_tokens * seconds_per_token_ + overlap(read, group_tokens * compute);
  if (work.experts.bytes == 0) return dense;

  // The step waits for the busiest group, which reads one whole expert at the least.
  const double touched = 1 - std::exp(tokens * work.log_expert_missed);
  const double read_share = std::max(touched * expert_share_, 1.0 / work.model.experts);
  const double sparse = overlap(read_share * work.experts.read_seconds,
                                tokens * expert_share_ * imbalance_ * work.experts.seconds_per_token);
  return dense + sparse * tensor_share_ / work.constants.expert_efficiency;
}

double ReplicaModel::decode_step_seconds(double batch) const {
  const ServingWork& work = *work_;
  const double stages = layout_.pipeline;
  const double micro_batches = std::min(batch, stages);
  const double tokens = batch / micro_batches;
  const double group_tokens = std::max(1.0, tokens / layout_.expert);
  const double head = overlap(work.output_head.read_seconds, group_tokens * work.output_head.seconds_per_token);
  // A lone request never waits for the stage ahead of it.
  const double drag = 1 + (pipeline_drag_ - 1) * (micro_batches - 1) / std::max(1.0, stages - 1);
  return drag * (pass_seconds(group_tokens, tokens) + head * tensor_share_ + group_tokens * seconds_per_sequence_);
}

Replica ReplicaModel::with_clients(double clients) const {
  Replica replica = steady_state(std::min(clients, largest_batch_), work_->constants.burst_prompts);
  replica.ttft_ms += kMsPerSecond * (clients - replica.batch) * work_->output_len / replica.output_tokens_per_s;
  return replica;
}

Replica ReplicaModel::steady_state(double batch, double burst_prompts) const {
  const double output_len = work_->output_len;
  const double step = decode_step_seconds(batch);
  const double decoding = output_len * step;
  const double others = batch - 1;
  const double prefilling = prompt_latency_seconds_ + others * prompt_busy_seconds_;
  // Each other request's prompt comes either before this one's first token or during its reply. While prompts are
  // short, the number before is the mean wait of an M/D/1 queue.
  const double queued = others * prompt_busy_seconds_ / (prompt_busy_seconds_ + 2 * decoding);
  const double ahead = std::max(queued, std::min(others, burst_prompts - 1));
  return {.chips = layout_.tensor * layout_.pipeline * layout_.expert,
          .tensor = layout_.tensor,
          .pipeline = layout_.pipeline,
          .expert = layout_.expert,
          .batch = batch,
          .output_tokens_per_s = batch * output_len / (decoding + prefilling),
          .ttft_ms = kMsPerSecond * (prompt_latency_seconds_ + ahead * prompt_busy_seconds_ + step),
          .tpot_ms = kMsPerSecond * (step + (others - ahead) * prompt_busy_seconds_ / std::max(1.0, output_len - 1)),
          .prefill_share = prefilling / (decoding + prefilling),
          .weight_bytes_per_chip = weight_bytes_,
          .cache_bytes_per_chip = std::ceil(batch / layout_.expert) * sequence_bytes_};
}

}  // namespace flopcost

#include "performance/serving/serving_work.hpp"

#include <algorithm>
#include <cmath>

#include "performance/model/model.hpp"

namespace flopcost {
namespace {

// Assumptions that the published runs cannot settle. docs/serving.md lists them.
constexpr double kNetworkHopSeconds = 15e-6;
/// Norms, residual sums and casts read or write a layer's hidden state about this often.
constexpr double kHiddenStatePasses = 10;

constexpr double kSecondsPerMicrosecond = 1e-6;

/// Quantised checkpoints keep their vocabulary tables at 16 bits, and in a mixture of experts only the experts at 4.
WeightFormats formats_of(const ServingJob& job) {
  const auto all = [](WeightFormat format) { return WeightFormats{format, format, format}; };
  const auto four_bits = [&](WeightFormat format) {
    WeightFormats formats = expert_layers(job.model) > 0 ? job.model.weights : all(format);
    formats.routed_experts = format;
    return formats;
  };
  switch (job.precision) {
    case Precision::bf16:
      return all(WeightFormat::bf16);
    case Precision::fp8:
      return all(WeightFormat::fp8);
    case Precision::int8:
      return all(WeightFormat::int8);
    case Precision::fp4:
      return four_bits(WeightFormat::nvfp4);
    case Precision::int4:
      return four_bits(WeightFormat::int4);
    case Precision::native:
      break;
  }
  return job.model.weights;
}

bool is_fp8(WeightFormat format) { return format == WeightFormat::fp8 || format == WeightFormat::mxfp8; }
bool is_fp4(WeightFormat format) { return format == WeightFormat::mxfp4 || format == WeightFormat::nvfp4; }

/// Weights that a chip has no unit for are widened to 16 bits as they are read.
double speedup_over_bf16(const Chip& chip, WeightFormat format, const ServingConstants& constants) {
  const double lead = std::max(0.0, known_or(chip.fp8_tflops, 0) / chip.bf16_tflops - 1);
  const double fp8 = 1 + constants.fp8_gain * lead;
  if (is_fp4(format) && constants.fp4_speedup > 0) return fp8 * constants.fp4_speedup;
  return is_fp8(format) ? fp8 : 1;
}

ServingConstants as_installed(ServingConstants constants) {
  for (double* fixed :
       {&constants.layer_us, &constants.prompt_layer_us, &constants.sequence_us, &constants.exchange_us})
    *fixed *= constants.installed_overhead;
  for (double* kernel : {&constants.matmul_efficiency, &constants.cache_read_efficiency})
    *kernel /= constants.installed_kernels;
  constants.expert_efficiency /= constants.installed_experts;
  return constants;
}

/// Layers whose attention takes more kernels than a plain softmax: latent, sparse, compressed or recurrent.
double intricate_layers(const Architecture& model) {
  double count = model.groups.empty() && model.kv_lora_rank > 0 ? model.layers : 0;
  for (const LayerGroup& group : model.groups.all()) {
    const auto* softmax = std::get_if<Softmax>(&group.attention);
    const int parts = softmax != nullptr ? (softmax->kv_lora_rank > 0 ? 1 : 0) + (softmax->index_heads > 0 ? 1 : 0)
                      : std::holds_alternative<Compressed>(group.attention)     ? 2
                      : std::holds_alternative<std::monostate>(group.attention) ? 0
                                                                                : 1;
    count += 1.0 * parts * group.layers;
  }
  return count;
}

}  // namespace

bool can_model(const ServingJob& job, const NodeShape& node) {
  const Architecture& model = job.model;
  return node.chip != nullptr && can_estimate(*node.chip) && node.chips > 0 && model.layers > 0 && model.hidden > 0 &&
         model.heads > 0 && model.head_dim > 0 && std::isfinite(job.input_len + job.output_len);
}

ServingWork::ServingWork(const ServingJob& asked, const NodeShape& node, const ServingConstants& fitted)
    : job(asked),
      constants(asked.tuned ? fitted : as_installed(fitted)),
      blocks(asked.model.groups.empty() ? 2.0 * asked.model.layers : sublayers(asked.model)),
      prompt_depth(prefill_share(asked.model)),
      usable_bytes_per_chip(asked.usable_memory_share * node.chip->memory_gb * 1e9),
      island(std::max(node.chips, node.scaleup_domain)),
      scaleup{.bytes_per_s = node.scaleup_gb_per_s * 1e9 * constants.link_efficiency,
              .hop_seconds = constants.hop_us * kSecondsPerMicrosecond},
      network{.bytes_per_s = node.network_gbps * 1e9 / 8 / node.chips * constants.link_efficiency,
              .hop_seconds = scaleup.hop_seconds + kNetworkHopSeconds},
      bytes_per_s_(node.chip->memory_gb_per_s * 1e9 * constants.bandwidth_efficiency) {
  const Architecture& model = job.model;
  job.input_len = std::max(1.0, job.input_len);
  job.output_len = std::max(1.0, job.output_len);
  job.acceptance_length = std::clamp(job.acceptance_length, 1.0, job.speculative_tokens + 1.0);
  new_tokens = std::max(1.0, job.input_len * (1 - job.prefix_hit_share));
  reply_steps = 1 + (job.output_len - 1) / job.acceptance_length;
  time_matrices(*node.chip);

  const double launches = blocks / 2 + constants.extra_kernels * (expert_layers(model) + intricate_layers(model));
  step_launch_seconds = launches * constants.layer_us * kSecondsPerMicrosecond;
  prompt_launch_seconds = launches * constants.prompt_layer_us * kSecondsPerMicrosecond;

  const double flops = node.chip->bf16_tflops * 1e12 * constants.matmul_efficiency * constants.attention_efficiency;
  decode_attention_seconds = decode_attention_flops(model, job.input_len + job.output_len / 2) / flops;
  prompt_attention_seconds = prompt_attention_flops(model, job.input_len - new_tokens, job.input_len) / flops;
}

void ServingWork::time_matrices(const Chip& chip) {
  const Architecture& model = job.model;
  const auto matrices = [&](double held, double used, WeightFormat format) {
    const double bytes = held * weight_bits(format) / 8;
    const double flops = chip.bf16_tflops * 1e12 * constants.matmul_efficiency;
    return Matrices{.bytes = bytes,
                    .read_seconds = bytes / bytes_per_s_,
                    .seconds_per_token = 2 * used / (flops * speedup_over_bf16(chip, format, constants))};
  };
  const ParameterParts parts = parameter_parts(model);
  const WeightFormats formats = formats_of(job);
  attention = matrices(parts.attention, parts.attention, formats.attention);
  dense_mlp = matrices(parts.dense_mlp, parts.dense_mlp, formats.dense_mlp);
  experts = matrices(parts.routed_experts, parts.active_experts, formats.routed_experts);
  experts.read_seconds *= job.tuned ? 1 : constants.installed_experts;
  experts.seconds_per_token /= constants.expert_efficiency;
  output_head = matrices(parts.embedding, parts.embedding, formats.embedding);
  input_table_bytes = model.tied_embeddings ? 0 : output_head.bytes;
  if (model.experts > 0) log_expert_missed = std::log1p(-std::min(1.0, 1.0 * model.top_k / model.experts));

  const WeightFormat bulk = parts.routed_experts > 0 ? formats.routed_experts : formats.dense_mlp;
  const bool narrow = is_fp8(bulk) || is_fp4(bulk);
  // Engines keep the cache at 16 bits until they are told otherwise.
  cache_narrowing_ = (job.kv_bits > 0 ? job.kv_bits : narrow && job.tuned ? 8 : 16) / 16.0;
  routed_bytes = routed_width(model) * ((narrow ? 1 : kWideBytes) + kWideBytes);

  // An MLP writes and reads about one value for each row of its weights; a token is copied to and from its experts.
  const double mlp_values = (parts.dense_mlp + parts.active_experts) / model.hidden;
  const double routed_values = 2.0 * expert_layers(model) * model.top_k * routed_width(model);
  repeated_seconds_per_token = kWideBytes * kHiddenStatePasses * blocks / 2 * model.hidden / bytes_per_s_;
  shared_seconds_per_token = kWideBytes * (mlp_values + routed_values) / bytes_per_s_;
}

double ServingWork::weight_bytes() const {
  return attention.bytes + dense_mlp.bytes + experts.bytes + output_head.bytes + input_table_bytes;
}

const ServingWork::Sequence& ServingWork::sequence(int tensor) const {
  const auto [entry, added] = sequences_.try_emplace(tensor);
  if (!added) return entry->second;
  const Architecture& model = job.model;
  const auto stored = [&](const SequenceBytes& bytes) { return bytes.cache * cache_narrowing_ + bytes.state; };
  const SequenceBytes read = decode_bytes(model, job.input_len + job.output_len / 2, tensor);
  return entry->second = {.prompt_bytes = stored(sequence_bytes(model, job.input_len, tensor)),
                          .bytes = stored(sequence_bytes(model, job.input_len + job.output_len, tensor)),
                          .read_seconds = stored(read) / (bytes_per_s_ * constants.cache_read_efficiency)};
}

}  // namespace flopcost

#include "plan/capability.hpp"

#include <algorithm>

namespace flopcost {
namespace {

/// Equal work is judged by training the reference model on this many chips, or more where it needs them.
constexpr double kReferenceChips = 256;
constexpr double kReferenceSeqLen = 4096;
constexpr int kMostNodesInReplica = 64;

double reference_rate(const Architecture& model, const NodeShape& node, const TrainingConstants& constants,
                      SpeedCache& speeds) {
  const TrainingJob job{.model = model,
                        .seq_len = kReferenceSeqLen,
                        .global_batch_seqs = typical_batch_seqs(model, kReferenceSeqLen, Method::pretrain),
                        .flexible_batch = true};
  SpeedCache::Scaling& scaling = speeds.training(job, node, constants);
  for (double chips = kReferenceChips; chips <= 16 * kReferenceChips; chips *= 2) {
    if (const TrainingEstimate* estimate = scaling.on(round_up(chips / node.chips)))
      return estimate->tokens_per_s_per_chip;
  }
  return kUnknown;
}

NodeShape cluster_node(const Chip& chip) {
  NodeShape node = usual_node(chip);
  node.network_gbps = known_or(node.network_gbps, 100.0 * node.chips);
  return node;
}

int most_nodes_in_replica(const Source& source) {
  return source.listing() != nullptr && source.listing()->standalone ? 1 : kMostNodesInReplica;
}

}  // namespace

ServingJob serving_job(const Workload& workload, const Source& source) {
  const Inference& work = *workload.as<Inference>();
  return {.model = workload.architecture,
          .precision = source.speed.precision.get(),
          .tuned = source.speed.stack.is(Stack::vendor),
          .kv_bits = static_cast<int>(known_or(work.kv_bits, 0)),
          .input_len = work.input_len,
          .output_len = work.output_len,
          .prefix_hit_share = work.prefix_hit_share,
          .speculative_tokens = static_cast<int>(work.speculative_tokens),
          .acceptance_length = known_or(work.acceptance_length, 1),
          .ttft_ms = known_or(work.ttft_ms, kUnlimited),
          .tpot_ms = known_or(work.tpot_ms, kUnlimited),
          .percentile = known_or(work.latency_percentile, 0),
          .skipped_tensor = source.speed.skipped_tensor,
          .usable_memory_share = source.speed.usable_memory_share};
}

double fewest_chips_for(const Workload& workload, const Source& source) {
  if (!source.speed.estimated() || !can_estimate(source.chip())) return kUnknown;
  const int chips = fewest_chips(serving_job(workload, source), source.node.shape, most_nodes_in_replica(source),
                                 source.speed.serving);
  return chips > 0 ? chips : kUnknown;
}

std::vector<Capability> capabilities(const Workload& workload, const Source& source, SpeedCache& speeds) {
  if (!source.speed.estimated()) return {Capability{}};
  const NodeShape& node = source.node.shape;
  if (const auto* capacity = workload.as<Capacity>()) {
    const double ratio =
        reference_rate(workload.architecture, node, source.speed.training, speeds) /
        reference_rate(workload.architecture, cluster_node(*capacity->chip), source.speed.demand_training, speeds);
    return known(ratio) ? std::vector{Capability{.estimate = ratio}} : std::vector<Capability>{};
  }
  std::vector<Capability> ways;
  for (const Replica& replica :
       speeds.replicas(serving_job(workload, source), node, most_nodes_in_replica(source), source.speed.serving)) {
    const double replicas = std::max(1, node.chips / replica.chips);
    ways.push_back({.nodes = round_up(replica.chips / source.node.accelerators_per_node),
                    .estimate = replicas * replica.output_tokens_per_s / std::max(node.chips, replica.chips),
                    .replica = replica,
                    .replicas = replicas});
  }
  return ways;
}

Reason why_incapable(const Workload& workload, const Source& source, SpeedCache& speeds) {
  if (workload.is<Capacity>()) return {Why::reference_too_large, &source};
  const ServingJob job = serving_job(workload, source);
  const Latencies best = speeds.latencies(job, source.node.shape, most_nodes_in_replica(source), source.speed.serving);
  if (best.ttft_ms == kUnlimited) return {Why::context_too_large, &source};
  const bool first_token = best.ttft_ms_within_tpot != kUnlimited;
  const bool later_tokens = best.tpot_ms_within_ttft != kUnlimited;
  Reason reason{first_token == later_tokens ? Why::latency
                : first_token               ? Why::first_token_too_slow
                                            : Why::tokens_too_slow,
                &source};
  if (reason.why != Why::tokens_too_slow) {
    reason.figures.emplace_back("ttft_ms", job.ttft_ms);
    reason.figures.emplace_back("best_ttft_ms", first_token ? best.ttft_ms_within_tpot : best.ttft_ms);
  }
  if (reason.why != Why::first_token_too_slow) {
    reason.figures.emplace_back("tpot_ms", job.tpot_ms);
    reason.figures.emplace_back("best_tpot_ms", later_tokens ? best.tpot_ms_within_ttft : best.tpot_ms);
  }
  return reason;
}

double chip_rate(const Source& source, const Capability& capability) {
  const Speed speed = source.speed.get();
  const auto* measured = std::get_if<Measured>(&speed);
  return measured != nullptr ? measured->rate : capability.estimate * source.speed.speed_factor;
}

NodeGroup node_group(const Workload& workload, const Source& source, const Capability& capability) {
  const double work = capability.nodes * source.node.accelerators_per_node * chip_rate(source, capability);
  const auto* traffic = workload.as<Inference>();
  return {capability.nodes, traffic != nullptr ? work / traffic->output_len * (1 - traffic->headroom) : work};
}

}  // namespace flopcost

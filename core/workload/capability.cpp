#include "workload/capability.hpp"

#include <algorithm>

namespace flopcost {
namespace {

/// Equal work is judged by training the reference model on this many chips, or more where it needs them.
constexpr double kReferenceChips = 256;
constexpr double kReferenceSeqLen = 4096;
constexpr int kMostNodesInReplica = 64;

double reference_rate(const Architecture& model, const NodeShape& node, const TrainingConstants& constants,
                      Speeds& speeds) {
  const TrainingJob job{.model = model,
                        .seq_len = kReferenceSeqLen,
                        .global_batch_seqs = typical_batch_seqs(model, kReferenceSeqLen, Method::pretrain),
                        .flexible_batch = true};
  Speeds::Scaling& scaling = speeds.training(job, node, constants);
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

}  // namespace

ServingJob serving_job(const Workload& workload, const Option& option) {
  return {.model = workload.architecture,
          .precision = option.precision.get(),
          .kv_bits = static_cast<int>(known_or(workload.kv_bits, 0)),
          .input_len = workload.input_len,
          .output_len = workload.output_len,
          .ttft_ms = known_or(workload.ttft_ms, kUnlimited),
          .tpot_ms = known_or(workload.tpot_ms, kUnlimited)};
}

int most_nodes_in_replica(const Option& option) {
  const Instance* instance = option.machine.instance;
  return instance != nullptr && instance->standalone ? 1 : kMostNodesInReplica;
}

std::vector<Capability> capabilities(const Workload& workload, const Option& option, Speeds& speeds) {
  if (!option.speed_factor.applies) return {Capability{}};
  const Machine& machine = option.machine;
  if (workload.is(WorkloadKind::capacity)) {
    const double ratio =
        reference_rate(workload.architecture, machine.node, machine.training, speeds) /
        reference_rate(workload.architecture, cluster_node(*workload.demand_chip), machine.demand_training, speeds);
    return known(ratio) ? std::vector{Capability{.estimate = ratio}} : std::vector<Capability>{};
  }
  std::vector<Capability> ways;
  for (const Replica& replica :
       speeds.replicas(serving_job(workload, option), machine.node, most_nodes_in_replica(option), machine.serving)) {
    const double replicas = std::max(1, machine.node.chips / replica.chips);
    ways.push_back({.nodes = round_up(replica.chips / option.accelerators_per_node),
                    .estimate = replicas * replica.output_tokens_per_s,
                    .replica = replica,
                    .replicas = replicas});
  }
  return ways;
}

double work_ratio(const Option& option, const Capability& capability) {
  return known_or(option.work_ratio, capability.estimate * option.speed_factor);
}

double serving_rate(const Option& option, const Capability& capability) {
  const double chips = capability.nodes * option.accelerators_per_node;
  return known_or(option.tokens_per_s_per_accelerator, capability.estimate * option.speed_factor / chips);
}

Supply supply_of(const Workload& workload, const Option& option, const Capability& capability) {
  const double chips = capability.nodes * option.accelerators_per_node;
  if (workload.is(WorkloadKind::capacity)) return {capability.nodes, chips * work_ratio(option, capability)};
  return {capability.nodes, chips * serving_rate(option, capability) / workload.output_len * (1 - workload.headroom)};
}

}  // namespace flopcost

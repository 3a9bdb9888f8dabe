#include "performance/training/layout_cost.hpp"

#include <algorithm>
#include <cmath>

namespace flopcost {
namespace {

/// The share of a split that its fullest rank holds.
double fullest_share(double items, double ranks) { return std::ceil(items / ranks) / items; }

/// The part of `seconds` of communication that `cover` seconds of compute leave in the open.
double exposed(double seconds, double cover, double share) { return std::max(share * seconds, seconds - cover); }

/// Each sublayer all-reduces its output forward and backward, and an all-reduce is two gathers.
void add_tensor_traffic(const Setting& setting, LayerSplit& split) {
  const Architecture& model = setting.job.model;
  const Transfer gather = setting.fabric.gather(split.tensor, 1);
  const double gathers = 4 * setting.work.sublayers;
  const double seconds = gathers * kBytesPer16Bits * model.hidden * gather.seconds_per_byte;
  split.per_token.tensor = exposed(seconds, split.per_token.compute / 2, setting.constants.exposed_tensor);
  split.per_micro_batch.tensor = gathers * gather.latency;
}

/// Keys and values go round the ring forward, and again backward with their gradients, behind attention. A
/// layer with a window sends only that, and a recurrent one its state.
void add_context_traffic(const Setting& setting, LayerSplit& split) {
  const Architecture& model = setting.job.model;
  const Transfer gather = setting.fabric.gather(split.context, split.tensor);
  const double gathers = 3.0 * model.layers;
  const int cache_ranks = model.kv_lora_rank > 0 ? 1 : std::clamp(model.kv_heads, 1, split.tensor);
  const double seconds = 3 * split.context * setting.work.context_bytes / cache_ranks * gather.seconds_per_byte;
  const double cover = setting.work.attention_seconds * split.tensor_share;
  split.per_token.context = exposed(seconds, cover, setting.constants.exposed_tensor) +
                            cover * setting.constants.context_overhead * (1 - 1.0 / split.context);
  // Each step of the ring launches its own attention kernels.
  split.per_micro_batch.context =
      gathers * gather.latency + (split.context - 1) * model.layers * setting.constants.layer_seconds / 4;
}

/// Tokens go to their experts and back, forward and backward, and all chips wait for the one that drew the most.
void add_expert_traffic(const Setting& setting, LayerSplit& split) {
  const TokenWork& work = setting.work;
  const Transfer scatter = setting.fabric.scatter(split.expert, split.tensor, setting.job.model.top_k);
  const double scatters = 4 * work.expert_layers;
  const double excess = setting.constants.routing_imbalance * std::log2(split.expert);
  const double seconds = scatters * work.routed_bytes / split.tensor * scatter.seconds_per_byte * (1 + excess);
  split.per_token.expert = exposed(seconds, split.per_token.compute / 2, setting.constants.exposed_expert) +
                           excess * work.expert_seconds * split.tensor_share;
  split.per_micro_batch.expert = scatters * scatter.latency;
}

/// Parameters on one chip. Experts are apart because fewer ranks hold copies of them.
struct Local {
  double common = 0;
  double experts = 0;

  [[nodiscard]] double total() const { return common + experts; }
};

Local on_fullest_stage(const Setting& setting, const ChipGrid& grid, const ParameterSplit& whole) {
  const Architecture& model = setting.job.model;
  const double stage = static_cast<double>(grid.stage_layers) / model.layers;
  const double tables = model.tied_embeddings || grid.pipeline > 1 ? 1 : 2;
  return {(whole.layers * stage + whole.table * tables) * grid.split.tensor_share,
          whole.experts * stage * grid.split.expert_share * grid.split.tensor_share};
}

/// The ranks that hold copies of the common parameters, and those that hold copies of one expert.
struct Group {
  Transfer common;
  Transfer experts;

  [[nodiscard]] double seconds(const Local& local, double bytes_each = kBytesPer16Bits) const {
    return bytes_each * (local.common * common.seconds_per_byte + local.experts * experts.seconds_per_byte);
  }
};

Group group_of(const Setting& setting, const LayerSplit& split, int ranks) {
  const Transfer common = setting.fabric.gather(ranks, split.tensor);
  if (split.expert == 1) return {common, common};
  return {common, setting.fabric.gather(ranks / split.expert, split.tensor * split.expert)};
}

Local shard_of(const Local& local, int ranks, int expert) {
  const int expert_ranks = std::max(1, ranks / expert);
  return {local.common / ranks, local.experts / expert_ranks};
}

/// Groups that hold replicas all-reduce their shards of the gradients.
double replica_seconds(const Setting& setting, const ChipGrid& grid, const Local& shard, int group) {
  const int replicas = (grid.ranks() - 1) / group + 1;
  const Transfer across = setting.fabric.gather(replicas, grid.split.tensor * group);
  return 2 * (kBytesPer16Bits * shard.total() * across.seconds_per_byte + grid.stage_layers * across.latency);
}

}  // namespace

Setting make_setting(const TrainingJob& job, const NodeShape& node, int chips, const TrainingConstants& constants) {
  return {.job = job,
          .constants = constants,
          .work = token_work(job, *node.chip, constants),
          .fabric = Fabric(node, constants.torus_dimensions),
          .memory_bytes_per_s = 1e9 * node.chip->memory_gb_per_s,
          .straggler_share = constants.straggler_share * std::log2(chips)};
}

LayerSplit split_layers(const Setting& setting, int tensor, int context, int expert) {
  // A micro-batch reads each weight twice, and reads and writes its 32-bit gradient.
  constexpr double kWeightTraffic = 4;
  constexpr double kGradientTraffic = 8;
  const Architecture& model = setting.job.model;
  const TokenWork& work = setting.work;
  LayerSplit split{.tensor = tensor, .context = context, .expert = expert, .per_token = {}, .per_micro_batch = {}};
  split.tensor_share = fullest_share(model.heads, tensor);
  split.expert_share = expert > 1 ? fullest_share(model.experts, expert) : 1;
  const auto local = [&](const ParameterSplit& whole) {
    return (whole.layers + whole.table + whole.experts * split.expert_share) * split.tensor_share;
  };
  // Quantised weights are first read and written out at 16 bits, both times.
  const double widening = setting.job.method == Method::qlora ? 2 * (work.weight_bytes + kBytesPer16Bits) : 0;
  const double traffic = (kWeightTraffic + widening) * local(work.held) + kGradientTraffic * local(work.trained);
  split.per_token.compute = work.seconds * split.tensor_share + work.seconds_per_tensor_rank * (tensor - 1) / tensor;
  split.per_micro_batch.compute = traffic / setting.memory_bytes_per_s +
                                  work.sublayers / 2 * setting.constants.layer_seconds +
                                  work.expert_layers * setting.constants.routing_seconds;
  if (tensor > 1) add_tensor_traffic(setting, split);
  if (context > 1) add_context_traffic(setting, split);
  if (expert > 1) add_expert_traffic(setting, split);
  return split;
}

double stage_unevenness(const Setting& setting, int pipeline) {
  // The stage with the output layer takes fewer layers, but no stage takes part of one.
  const double head = setting.work.head_seconds / setting.work.seconds;
  const double slowest = std::max(head, (1 - head) * fullest_share(setting.job.model.layers, pipeline));
  return std::max(1.0, slowest * pipeline);
}

StatePlan plan_state(const Setting& setting, const ChipGrid& grid, Sharding sharding, int group) {
  // An update reads the gradient, reads and writes the optimiser's state, and writes the weight.
  constexpr double kUpdateTraffic = 2 * (kOptimizerBytes + kBytesPer16Bits);
  const Local held = on_fullest_stage(setting, grid, setting.work.held);
  const Local trained = on_fullest_stage(setting, grid, setting.work.trained);
  const Local shard = shard_of(trained, group, grid.split.expert);
  const Group peers = group_of(setting, grid.split, sharding == Sharding::full ? group : grid.ranks());
  const double weight_bytes = setting.work.weight_bytes;
  const double latency = grid.stage_layers * peers.common.latency;

  StatePlan plan{.sharding = sharding, .group = group, .memory = {}};
  plan.memory.optimizer = kOptimizerBytes * shard.total();
  plan.optimizer_seconds = kUpdateTraffic * shard.total() / setting.memory_bytes_per_s;
  if (sharding != Sharding::full) {
    plan.memory.weights = weight_bytes * held.total();
    plan.memory.gradients = kBytesPer16Bits * trained.total();
    plan.seconds_per_step = 2 * (peers.seconds(trained) + latency);
    return plan;
  }
  // One layer is gathered for use and the next on its way, and one layer's gradients wait to be scattered.
  const double whole_layer = group > 1 ? 1.0 / grid.stage_layers : 0;
  const double held_shard = shard_of(held, group, grid.split.expert).total();
  plan.memory.weights = weight_bytes * (held_shard + 2 * whole_layer * held.total());
  plan.memory.gradients = kBytesPer16Bits * (shard.total() + whole_layer * trained.total());
  plan.seconds_per_micro_batch = 2 * peers.seconds(held, weight_bytes) + peers.seconds(trained) + 3 * latency;
  if (group < grid.ranks()) plan.seconds_per_step = replica_seconds(setting, grid, shard, group);
  return plan;
}

double activation_bytes(const Setting& setting, const ChipGrid& grid, const StepSchedule& schedule) {
  // The loss is taken over this many tokens at a time, with 32-bit logits.
  constexpr double kLossChunkTokens = 4096;
  constexpr double kLogitBytes = 4;
  const ByRecompute& kept = setting.work.kept_bytes;
  const double tokens = schedule.micro_batch * setting.job.seq_len / grid.split.context;
  const double early = schedule.interleave > 1 ? (grid.pipeline - 1.0) / schedule.interleave : 0;
  const double in_flight = std::min(schedule.micro_batches, grid.pipeline + early);
  const double live_layer = kept.none - kept[schedule.recompute];
  const double layers = tokens * (in_flight * grid.stage_layers * kept[schedule.recompute] + live_layer);
  const double logits = std::min(tokens, kLossChunkTokens) * kLogitBytes * setting.job.model.vocab;
  // Logits are on the last stage, which holds a single micro-batch.
  return std::max(layers, layers / in_flight + logits) * grid.split.tensor_share;
}

StepTime step_time(const Setting& setting, const ChipGrid& grid, const StatePlan& state, const StepSchedule& schedule) {
  const LayerSplit& split = grid.split;
  const double hidden_share = 1 - setting.constants.exposed_data;
  const double tokens = grid.sequences * setting.job.seq_len / split.context;
  const double stage_tokens = tokens / grid.pipeline;
  const double stage_batches = schedule.micro_batches / grid.pipeline;
  const auto seconds = [&](double Busy::*cause) {
    return stage_tokens * split.per_token.*cause + stage_batches * split.per_micro_batch.*cause;
  };
  // Repeating the forward pass repeats its communication.
  const bool repeats = schedule.recompute == Recompute::full;

  StepTime step;
  step.compute = seconds(&Busy::compute);
  step.recompute = stage_tokens * setting.work.recompute_seconds[schedule.recompute] * split.tensor_share;
  step.tensor = seconds(&Busy::tensor) * (repeats ? 1.5 : 1);
  step.context = seconds(&Busy::context) * (repeats ? 4.0 / 3 : 1);
  step.expert = seconds(&Busy::expert) * (repeats ? 1.5 : 1);
  if (grid.pipeline > 1) {
    const double busy = total(step);
    const double bubble = (grid.pipeline - 1) / (schedule.interleave * schedule.micro_batches);
    const Transfer send = setting.fabric.send(grid.chips());
    const double bytes = tokens * kBytesPer16Bits * setting.job.model.hidden / split.tensor;
    const double sends =
        2 * schedule.interleave * (bytes * send.seconds_per_byte + schedule.micro_batches * send.latency);
    const double waits = exposed(sends, step.compute / 2, setting.constants.exposed_tensor);
    step.pipeline = (busy * grid.unevenness + waits) * (1 + bubble) - busy;
  }
  // What is exchanged once a step can hide behind one micro-batch only.
  const double cover = step.compute + step.recompute;
  const double exchange = schedule.micro_batches * state.seconds_per_micro_batch + state.seconds_per_step;
  const double uncovered = std::max(
      {0.0, hidden_share * exchange - cover, hidden_share * state.seconds_per_step - cover / schedule.micro_batches});
  step.data = setting.constants.exposed_data * exchange + uncovered + setting.straggler_share * cover;
  step.optimizer = state.optimizer_seconds;
  return step;
}

}  // namespace flopcost

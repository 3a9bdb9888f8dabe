#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "catalog/architecture.hpp"
#include "catalog/figures.hpp"
#include "performance/model/hardware.hpp"

namespace flopcost {

enum class Stack : std::uint8_t { team, vendor };
enum class Method : std::uint8_t { pretrain, finetune, lora, qlora };
enum class Routing : std::uint8_t { automatic, real, balanced };
enum class Samples : std::uint8_t { text, images, diffusion };
enum class Sharding : std::uint8_t { automatic, none, optimizer, full };
enum class Recompute : std::uint8_t { automatic, none, selective, full };

inline bool uses_adapters(Method method) { return method == Method::lora || method == Method::qlora; }

/// How a step is spread over chips. In a job, zero and `automatic` leave the choice to the search.
struct Layout {
  int data = 0;
  int tensor = 0;
  int pipeline = 0;
  int context = 0;
  int expert = 0;
  int micro_batch = 0;
  Sharding sharding = Sharding::automatic;
  Recompute recompute = Recompute::automatic;
  /// Chunks of layers on each pipeline stage; above 1 the schedule is interleaved.
  int interleave = 0;
  /// How many of the `data` x `context` ranks share one copy of what is sharded. Other groups hold replicas.
  int shard_group = 0;

  auto operator<=>(const Layout&) const = default;
};

struct TrainingJob {
  Architecture model;
  double seq_len = 0;
  double global_batch_seqs = 0;
  /// The batch is only a target, and may move to divide evenly among the replicas.
  bool flexible_batch = false;
  Precision precision = Precision::bf16;
  Stack stack = Stack::team;
  Method method = Method::pretrain;
  int lora_rank = 0;
  /// `automatic` is balanced for the vendor's stack, whose benchmarks force it, and real for a team's.
  Routing routing = Routing::automatic;
  Samples samples = Samples::text;
  /// The share of each sequence that is not padding. Rates count only that share.
  double filled_share = 1;
  Layout pinned;

  auto operator<=>(const TrainingJob&) const = default;
};

/// Where a step's seconds go. Communication counts only where it is not hidden behind compute.
/// `pipeline` includes the bubble and uneven stages, and `data` the wait for the slowest chip.
struct StepTime {
  double compute = 0;
  double recompute = 0;
  double tensor = 0;
  double context = 0;
  double expert = 0;
  double pipeline = 0;
  double data = 0;
  double optimizer = 0;
};

/// Bytes on the fullest chip.
struct ChipMemory {
  double weights = 0;
  double gradients = 0;
  double optimizer = 0;
  double activations = 0;
};

struct TrainingEstimate {
  Layout layout;
  double global_batch_seqs = 0;
  /// In steady state.
  double tokens_per_s_per_chip = 0;
  /// Against the dense peak of the job's precision.
  double mfu = 0;
  StepTime step;
  ChipMemory memory;
  /// Chips that the layout cannot use. The rate and the MFU are averaged over them too.
  int idle_chips = 0;
  /// To fit, the layout keeps the optimiser's state in 16 bits: 10 bytes a parameter in all instead of 16.
  bool compact_optimizer = false;
  /// Where even that does not fit, a full fine-tune keeps the state on the host and updates the weights there.
  bool offloaded_optimizer = false;
};

/// The fitted constants for one chip and one kind of job.
struct TrainingConstants {
  /// Shares of the 16-bit peak that large matrix products, attention and routed experts reach.
  double matmul_efficiency = 0;
  double attention_efficiency = 0;
  double expert_efficiency = 0;
  /// Experts of this width run at half of `expert_efficiency`: their grouped products are small, and sorting a token
  /// costs the same however narrow they are.
  double expert_half_width = 0;
  /// What an expert layer costs for each micro-batch beyond `layer_seconds`, in routing and in waiting for its counts.
  double routing_seconds = 0;
  /// What the busiest chip's experts take beyond the mean, for each doubling of the chips that they are spread over.
  double routing_imbalance = 0;
  /// Of the scale-up links. Zero where they are switched.
  double torus_dimensions = 0;
  /// FP8 speeds the layers' matrix products by (FP8 peak / 16-bit peak) to this power.
  double fp8_gain = 0;
  /// How often each stored activation crosses the memory bus in a step.
  double activation_passes = 0;
  /// What a layer costs for each micro-batch, however small.
  double layer_seconds = 0;
  /// Shares of communication that compute does not hide even where there is time to.
  double exposed_tensor = 0;
  double exposed_expert = 0;
  double exposed_data = 0;
  /// What splitting a sequence adds to attention, in uneven causal blocks and merging.
  double context_overhead = 0;
  /// The wait for the slowest chip, as a share of compute for each doubling of the fleet.
  double straggler_share = 0;
  /// Sending one parameter's gradient to the host, updating it there and fetching the weight.
  double offload_seconds = 0;

  auto operator<=>(const TrainingConstants&) const = default;
};

TrainingConstants training_constants(const Figures& figures, const Chip& chip, const TrainingJob& job);

/// The fastest layout on this many chips, or nothing if none fits in memory. `likely` is a rate that it probably beats,
/// which only speeds the search.
std::optional<TrainingEstimate> best_layout(const TrainingJob& job, const NodeShape& node, int chips,
                                            const TrainingConstants& constants, double likely = 0);
/// The same with nothing pruned, to check the search against.
std::optional<TrainingEstimate> best_layout_exhaustive(const TrainingJob& job, const NodeShape& node, int chips,
                                                       const TrainingConstants& constants);
/// No layout on any number of chips from `fewest` to `most` beats this many tokens a second on each. It is zero if
/// none fits, and comes nearer to the best of them as the span narrows.
double tokens_per_s_bound(const TrainingJob& job, const NodeShape& node, int fewest, int most,
                          const TrainingConstants& constants, double likely = 0);
/// No layout on any number of chips beats this many tokens a second on each.
double tokens_per_s_ceiling(const TrainingJob& job, const NodeShape& node, const TrainingConstants& constants);
/// The rate of one chip at a model FLOPs utilisation of 1.
double tokens_per_s_at_peak(const TrainingJob& job, const Chip& chip);
/// Weights, gradients and optimiser state, all of which the fleet must hold.
double training_state_bytes(const TrainingJob& job);
/// No layout fits on chips with less memory than this between them.
double least_state_bytes(const TrainingJob& job);
double checkpoint_bytes(const TrainingJob& job);
/// The usual batch for a model of this size, where none is given.
double typical_batch_seqs(const Architecture& model, double seq_len, Method method);
/// The share of a whole real run, failures aside, that goes to evaluation, stalls and planned restarts.
double whole_run_overhead(const Figures& figures, const Architecture& model);

}  // namespace flopcost

#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "catalog/architecture.hpp"
#include "catalog/figures.hpp"
#include "performance/model/hardware.hpp"

namespace flopcost {

/// Of a chip's true memory. It is an assumption, and the default of the common serving engines.
inline constexpr double kUsableMemoryShare = 0.9;

/// What a decode step with so many drafts usually yields.
double typical_acceptance_length(int speculative_tokens);

struct ServingJob {
  Architecture model;
  Precision precision = Precision::bf16;
  /// As in the makers' benchmarks; otherwise an engine as installed.
  bool tuned = false;
  /// Bits in each cached value; zero takes the usual width for the precision.
  int kv_bits = 0;
  double input_len = 0;
  double output_len = 0;
  double prefix_hit_share = 0;
  /// Drafts in a decode step, and the tokens that the step yields.
  int speculative_tokens = 0;
  double acceptance_length = 1;
  double ttft_ms = kUnlimited;
  double tpot_ms = kUnlimited;
  /// The share of requests that must meet each target. Zero holds the means to them.
  double percentile = 0;
  /// A tensor degree that the chip's runtime refuses, or zero.
  int skipped_tensor = 0;
  double usable_memory_share = kUsableMemoryShare;

  auto operator<=>(const ServingJob&) const = default;
};

/// How one copy of the model is divided: `pipeline` stages of `expert` groups of `tensor` chips. Each group attends to
/// its own requests, and all share the experts.
struct ServingLayout {
  int tensor = 1;
  int pipeline = 1;
  int expert = 1;

  [[nodiscard]] int chips() const { return tensor * pipeline * expert; }
};

/// Copies of the model that have one layout and one task.
struct Workers {
  int count = 0;
  ServingLayout layout;

  [[nodiscard]] int chips() const { return count * layout.chips(); }
};

/// The unit that a fleet is made of, under full load: workers that write replies, and perhaps others that only read
/// prompts. Without those, the first do both.
struct Replica {
  int chips = 0;
  Workers decode;
  Workers prefill;
  /// Requests in flight on the decode workers.
  double batch = 0;
  double output_tokens_per_s = 0;
  /// Means, or at the job's percentile.
  double ttft_ms = 0;
  double tpot_ms = 0;
  /// The share of its chips' time spent on prompts.
  double prefill_share = 0;
  /// On a decode worker.
  double weight_bytes_per_chip = 0;
  double cache_bytes_per_chip = 0;
};

/// The constants for one chip; docs/serving.md explains each. The defaults are where a fit starts.
struct ServingConstants {
  /// Shares of the chip's peaks.
  double matmul_efficiency = 0.6;
  double bandwidth_efficiency = 0.75;
  double link_efficiency = 0.6;
  /// Attention and expert kernels, relative to the dense matrix kernels.
  double cache_read_efficiency = 0.8;
  double attention_efficiency = 0.8;
  double expert_efficiency = 0.6;
  /// Fixed costs: for each layer of a decode step and of a pass over prompts, each hop of a collective, and each
  /// sequence of a step.
  double layer_us = 45;
  double prompt_layer_us = 500;
  double hop_us = 2;
  double sequence_us = 15;
  /// The same for each layer's exchange between groups.
  double exchange_us = 60;
  /// The width of one rank's slice of an expert at which its arithmetic runs at half speed.
  double expert_width = 100;
  /// How much of a decode step is hidden when prompts ride along with it.
  double mixed_step_share = 0.7;
  /// What routing to experts, or an attention of several kernels, adds to a layer's fixed costs.
  double extra_kernels = 0.5;
  /// What drafting one token costs, in layers of the model.
  double draft_layers = 3;
  /// Added to the first token's time: by the server's front end, and by passing a request from one pool to another.
  double request_ms = 15;
  double handoff_ms = 100;
  /// The share of the FP8 peak's lead over BF16 that is realised; and FP4's speed over FP8's, or zero without the unit.
  double fp8_gain = 0.8;
  double fp4_speedup = 0;
  /// How many times as long an engine as installed takes: for fixed costs, for expert kernels and for other kernels.
  double installed_overhead = 1.2;
  double installed_experts = 1.3;
  double installed_kernels = 1.1;
  /// The most prompts of a load test that are ahead of one because its clients stay in step, with 512-token replies.
  double burst_prompts = 2;
  /// In a mesh, the peers that a chip must talk to in order to use all its links. One for a switch.
  double mesh_peers = 1;

  auto operator<=>(const ServingConstants&) const = default;
};

ServingConstants serving_constants(const Figures& figures, const Chip& chip);
Evidence serving_evidence(const Figures& figures, const Chip& chip, Precision precision, bool tuned);

/// For each replica size that meets the latency targets, the pools, layouts and load with the most throughput, smallest
/// first. A size either fits in a node or is a whole number of nodes, at most `max_nodes`. A size is left out if
/// copies of a smaller one do as well in the same space.
std::vector<Replica> replica_choices(const ServingJob& job, const NodeShape& node, int max_nodes,
                                     const ServingConstants& constants);

/// A benchmark's set-up.
struct LoadTest {
  int chips = 0;
  /// Clients who each wait for a reply; those that do not fit queue. Zero is as many as fit.
  double concurrency = 0;
  /// So many of the chips only read prompts.
  int prefill_chips = 0;
};
/// The best use of exactly these chips, with throughput summed over all of them. Latency targets play no part.
std::optional<Replica> serve_on(const ServingJob& job, const NodeShape& node, const LoadTest& test,
                                const ServingConstants& constants);

/// The shortest waits that any replica gives a lone request: each on its own, and each while the job's other target is
/// met (unlimited if it never is).
struct Latencies {
  double ttft_ms = kUnlimited;
  double tpot_ms = kUnlimited;
  double ttft_ms_within_tpot = kUnlimited;
  double tpot_ms_within_ttft = kUnlimited;
};
Latencies best_latencies(const ServingJob& job, const NodeShape& node, int max_nodes,
                         const ServingConstants& constants);
/// The fewest chips that hold the weights and one sequence, whatever the latency; zero if no replica does.
int fewest_chips(const ServingJob& job, const NodeShape& node, int max_nodes, const ServingConstants& constants);

}  // namespace flopcost

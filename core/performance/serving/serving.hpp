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

struct ServingJob {
  Architecture model;
  Precision precision = Precision::bf16;
  /// Bits in each cached value; zero takes the usual width for the precision.
  int kv_bits = 0;
  double input_len = 0;
  double output_len = 0;
  double ttft_ms = kUnlimited;
  double tpot_ms = kUnlimited;
  /// A tensor degree that the chip's runtime refuses, or zero.
  int skipped_tensor = 0;
  double usable_memory_share = kUsableMemoryShare;

  auto operator<=>(const ServingJob&) const = default;
};

/// One copy of the model under full load.
struct Replica {
  int chips = 0;
  int tensor = 1;
  int pipeline = 1;
  /// Groups that each attend to their own requests and share the experts between them.
  int expert = 1;
  /// Above one only from `serve_on`, which then sums `chips`, `batch` and throughput over the copies.
  int copies = 1;
  /// Requests in flight.
  double batch = 0;
  double output_tokens_per_s = 0;
  double ttft_ms = 0;
  double tpot_ms = 0;
  /// The share of its time spent on prompts.
  double prefill_share = 0;
  double weight_bytes_per_chip = 0;
  double cache_bytes_per_chip = 0;
};

/// The constants for one chip and precision; docs/serving.md explains each. The defaults are where a fit starts.
struct ServingConstants {
  /// Shares of the chip's peaks.
  double matmul_efficiency = 0.6;
  double bandwidth_efficiency = 0.75;
  double link_efficiency = 0.6;
  /// Attention and expert kernels, relative to the dense matrix kernels.
  double cache_read_efficiency = 0.8;
  double attention_efficiency = 0.8;
  double expert_efficiency = 0.7;
  /// The chance that a query head reads the cache again, where it could share another head's read.
  double cache_reread_share = 0.03;
  /// Fixed costs of a decode step: for each layer, each hop of a collective and each sequence.
  double layer_us = 50;
  double hop_us = 1.5;
  double sequence_us = 15;
  /// The share of the FP8 peak's lead over BF16 that is realised, and FP4's speed over FP8's.
  double fp8_gain = 0.8;
  double fp4_speedup = 1;
  /// How many prompts of a load test arrive together.
  double burst_prompts = 4;
  /// In a mesh, the peers that a chip must talk to in order to use all its links. One for a switch.
  double mesh_peers = 1;

  auto operator<=>(const ServingConstants&) const = default;
};

ServingConstants serving_constants(const Figures& figures, const Chip& chip, Precision precision);
Evidence serving_evidence(const Figures& figures, const Chip& chip, Precision precision);

/// For each replica size that meets the latency targets, the layout and batch with the most throughput, smallest
/// first. A size either fits in a node or is a whole number of nodes, at most `max_nodes`. A size is left out if
/// copies of a smaller one do as well in the same space.
std::vector<Replica> replica_choices(const ServingJob& job, const NodeShape& node, int max_nodes,
                                     const ServingConstants& constants);
/// The best use of exactly these chips, with throughput summed over all of them. A concurrency of zero takes as many
/// requests as fit; any other is that many clients who each wait for a reply, and those that do not fit queue.
std::optional<Replica> serve_on(const ServingJob& job, const NodeShape& node, int chips, double concurrency,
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

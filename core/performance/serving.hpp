#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "catalog/architecture.hpp"
#include "catalog/figures.hpp"
#include "performance/hardware.hpp"

namespace flopcost {

struct ServingJob {
  Architecture model;
  Precision precision = Precision::bf16;
  /// Bits in each cached value; zero takes the usual width for the precision.
  int kv_bits = 0;
  double input_len = 0;
  double output_len = 0;
  double ttft_ms = kUnlimited;
  double tpot_ms = kUnlimited;

  auto operator<=>(const ServingJob&) const = default;
};

/// One copy of the model under full load.
struct Replica {
  int chips = 0;
  int tensor = 1;
  int pipeline = 1;
  int expert = 1;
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

/// The fitted constants for one chip and precision.
struct ServingConstants {
  double matmul_efficiency = 0;

  auto operator<=>(const ServingConstants&) const = default;
};

ServingConstants serving_constants(const Figures& figures, const Chip& chip, Precision precision);
Evidence serving_evidence(const Figures& figures, const Chip& chip, Precision precision);

/// For each replica size that meets the latency targets, the layout and batch with the most throughput, smallest
/// first. A size either fits in a node or is a whole number of nodes, at most `max_nodes`.
std::vector<Replica> replica_choices(const ServingJob& job, const NodeShape& node, int max_nodes,
                                     const ServingConstants& constants);
/// The best use of exactly these chips, with throughput summed over all of them. A concurrency of zero takes as many
/// requests as fit.
std::optional<Replica> serve_on(const ServingJob& job, const NodeShape& node, int chips, double concurrency,
                                const ServingConstants& constants);
/// The fewest chips that hold the weights and one sequence, whatever the latency; zero if no replica does.
int fewest_chips(const ServingJob& job, const NodeShape& node, int max_nodes, const ServingConstants& constants);

}  // namespace flopcost

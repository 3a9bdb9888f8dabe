#include "performance/serving/serving.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "performance/model/model.hpp"
#include "performance/serving/serving_step.hpp"

namespace flopcost {
namespace {

constexpr int kLargestReplica = 16384;
/// Sizes beyond this are tried only for a job that needs nearly as many chips to fit at all.
constexpr int kLargestUsualReplica = 1024;

bool can_model(const ServingJob& job, const NodeShape& node) {
  const Architecture& model = job.model;
  return node.chip != nullptr && can_estimate(*node.chip) && node.chips > 0 && model.layers > 0 && model.hidden > 0 &&
         model.heads > 0 && model.head_dim > 0 && std::isfinite(job.input_len + job.output_len);
}

std::vector<int> divisors(int number) {
  std::vector<int> found;
  for (int small = 1; small * small <= number; ++small) {
    if (number % small != 0) continue;
    found.push_back(small);
    if (small * small != number) found.push_back(number / small);
  }
  std::sort(found.begin(), found.end());
  return found;
}

bool meets_targets(const Replica& replica, const ServingJob& job) {
  return replica.ttft_ms <= job.ttft_ms && replica.tpot_ms <= job.tpot_ms;
}

/// The largest whole batch that meets the targets, provided that it beats the given throughput.
std::optional<Replica> best_batch(const ReplicaModel& model, const ServingJob& job, double to_beat) {
  const Replica full = model.at(model.largest_batch());
  if (!(full.output_tokens_per_s > to_beat)) return std::nullopt;
  if (meets_targets(full, job)) return full;
  Replica best = model.at(1);
  if (!meets_targets(best, job)) return std::nullopt;
  double too_large = full.batch;
  while (too_large - best.batch > 1) {
    const Replica middle = model.at(std::floor((best.batch + too_large) / 2));
    if (meets_targets(middle, job)) {
      best = middle;
    } else if (middle.output_tokens_per_s > to_beat) {
      too_large = middle.batch;
    } else {
      return std::nullopt;
    }
  }
  return best.output_tokens_per_s > to_beat ? std::optional(best) : std::nullopt;
}

/// The ways to divide one job among the chips of one kind of node.
class Layouts {
 public:
  Layouts(const ServingJob& job, const NodeShape& node, const ServingConstants& constants)
      : work_(job, node, constants), node_chips_(node.chips), skipped_tensor_(job.skipped_tensor) {}

  /// Calls `visit` with each layout of exactly `chips` that holds the weights and one sequence.
  template <class Visit>
  void each_that_fits(int chips, const Visit& visit) const {
    if (!may_fit(chips) || !connected(chips)) return;
    const Architecture& model = work_.model;
    const int most_groups = expert_layers(model) > 0 ? model.experts : 1;
    const std::vector<int> degrees = divisors(chips);
    for (const int pipeline : degrees) {
      const int stage = chips / pipeline;
      if (pipeline > model.layers) break;
      if (!aligned(stage, chips)) continue;
      for (const int tensor : degrees) {
        if (tensor > std::min(stage, model.heads)) break;
        if (stage % tensor != 0 || tensor == skipped_tensor_ || stage / tensor > most_groups) continue;
        // Engines want the heads to divide evenly, but pad them rather than leave part of a node idle.
        if ((model.heads % tensor != 0 && tensor != node_chips_) || !aligned(tensor, chips)) continue;
        const ReplicaModel replica(work_, {.tensor = tensor, .pipeline = pipeline, .expert = stage / tensor});
        if (replica.largest_batch() > 0) visit(replica);
      }
    }
  }

  /// Zero if nothing up to `most` chips fits.
  [[nodiscard]] int fewest_chips(int most) const {
    for (int chips = 1; chips <= most; chips = chips < node_chips_ ? next_size(chips) : chips + node_chips_) {
      bool fits = false;
      each_that_fits(chips, [&](const ReplicaModel&) { fits = true; });
      if (fits) return chips;
    }
    return 0;
  }

  /// Calls `visit` with each size of replica that is worth trying, smallest first.
  template <class Visit>
  void each_size(int most, const Visit& visit) const {
    const int fewest = fewest_chips(most);
    const int largest = fewest > 0 ? std::min(most, std::max(kLargestUsualReplica, 2 * fewest)) : -1;
    for (int chips = fewest; chips <= largest; chips = next_size(chips)) visit(chips);
  }

  /// Within a node: its divisors and the powers of two. Then 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20... nodes.
  [[nodiscard]] int next_size(int chips) const {
    if (chips >= node_chips_) {
      const int nodes = chips / node_chips_;
      const int stride = std::max(1, static_cast<int>(std::bit_floor(static_cast<unsigned>(nodes))) / 4);
      return (nodes / stride + 1) * stride * node_chips_;
    }
    int size = chips + 1;
    while (node_chips_ % size != 0 && !std::has_single_bit(static_cast<unsigned>(size))) ++size;
    return size;
  }

 private:
  [[nodiscard]] bool may_fit(int chips) const {
    return chips * work_.usable_bytes_per_chip >= work_.weight_bytes() + work_.cache_bytes;
  }

  [[nodiscard]] bool connected(int chips) const {
    return chips == 1 || (work_.scaleup.bytes_per_s > 0 && (chips <= work_.island || work_.network.bytes_per_s > 0));
  }

  /// Whether groups of this size tile the replica without any being cut by the network part of the way through.
  [[nodiscard]] bool aligned(int group, int chips) const {
    return chips <= work_.island || work_.island % group == 0 || group % work_.island == 0;
  }

  ServingWork work_;
  int node_chips_;
  int skipped_tensor_;
};

int most_chips(const NodeShape& node, int max_nodes) {
  return static_cast<int>(std::clamp<double>(1.0 * max_nodes * node.chips, 0, kLargestReplica));
}

/// What copies of a smaller replica would serve in the place of one of `chips`.
double throughput_in_place(const Replica& smaller, int chips, int node_chips) {
  const bool packed_by_node = smaller.chips < node_chips && chips > node_chips;
  const int copies = packed_by_node ? chips / node_chips * (node_chips / smaller.chips) : chips / smaller.chips;
  return copies * smaller.output_tokens_per_s;
}

}  // namespace

std::vector<Replica> replica_choices(const ServingJob& job, const NodeShape& node, int max_nodes,
                                     const ServingConstants& constants) {
  std::vector<Replica> choices;
  if (!can_model(job, node)) return choices;
  const Layouts layouts(job, node, constants);
  layouts.each_size(most_chips(node, max_nodes), [&](int chips) {
    double to_beat = 0;
    for (const Replica& smaller : choices) to_beat = std::max(to_beat, throughput_in_place(smaller, chips, node.chips));
    std::optional<Replica> best;
    layouts.each_that_fits(chips, [&](const ReplicaModel& model) {
      if (const auto better = best_batch(model, job, to_beat)) {
        best = better;
        to_beat = better->output_tokens_per_s;
      }
    });
    if (best) choices.push_back(*best);
  });
  return choices;
}

Latencies best_latencies(const ServingJob& job, const NodeShape& node, int max_nodes,
                         const ServingConstants& constants) {
  Latencies best;
  if (!can_model(job, node)) return best;
  const Layouts layouts(job, node, constants);
  layouts.each_size(most_chips(node, max_nodes), [&](int chips) {
    layouts.each_that_fits(chips, [&](const ReplicaModel& model) {
      const Replica lone = model.at(1);
      best.ttft_ms = std::min(best.ttft_ms, lone.ttft_ms);
      best.tpot_ms = std::min(best.tpot_ms, lone.tpot_ms);
      if (lone.tpot_ms <= job.tpot_ms) best.ttft_ms_within_tpot = std::min(best.ttft_ms_within_tpot, lone.ttft_ms);
      if (lone.ttft_ms <= job.ttft_ms) best.tpot_ms_within_ttft = std::min(best.tpot_ms_within_ttft, lone.tpot_ms);
    });
  });
  return best;
}

std::optional<Replica> serve_on(const ServingJob& job, const NodeShape& node, int chips, double concurrency,
                                const ServingConstants& constants) {
  if (!can_model(job, node) || !std::isfinite(concurrency)) return std::nullopt;
  const Layouts layouts(job, node, constants);
  const double clients = concurrency > 0 ? std::max(1.0, concurrency) : 0;
  std::optional<Replica> best;
  const auto try_size = [&](int size) {
    const int packed =
        size < node.chips ? chips / node.chips * (node.chips / size) + chips % node.chips / size : chips / size;
    const int copies = clients > 0 && clients < packed ? static_cast<int>(clients) : packed;
    layouts.each_that_fits(size, [&](const ReplicaModel& model) {
      auto one = clients > 0 ? model.with_clients(clients / copies) : best_batch(model, job, 0);
      if (!one || !meets_targets(*one, job) || (best && copies * one->output_tokens_per_s <= best->output_tokens_per_s))
        return;
      one->chips = chips;
      one->copies = copies;
      one->batch *= copies;
      one->output_tokens_per_s *= copies;
      best = one;
    });
  };
  for (int size = 1; size < std::min(chips, kLargestReplica); size = layouts.next_size(size)) try_size(size);
  if (chips > 0 && chips <= kLargestReplica) try_size(chips);
  return best;
}

int fewest_chips(const ServingJob& job, const NodeShape& node, int max_nodes, const ServingConstants& constants) {
  return can_model(job, node) ? Layouts(job, node, constants).fewest_chips(most_chips(node, max_nodes)) : 0;
}

}  // namespace flopcost

#include "performance/serving/serving.hpp"

#include <algorithm>
#include <cmath>

#include "performance/serving/serving_layouts.hpp"
#include "performance/serving/serving_load.hpp"

namespace flopcost {
namespace {

/// Requests that arrive at random cannot keep a worker wholly busy, or their queue would never end.
constexpr double kHighestLoad = 0.95;
/// Nor is a worker that is idle more than this any way to serve.
constexpr double kLowestLoad = 1e-3;
/// Two pools are more trouble than one, and so is a larger pair: each must serve at least this much more.
constexpr double kWorthSplitting = 1.03;

int most_chips(const NodeShape& node, int max_nodes) {
  return static_cast<int>(std::clamp<double>(1.0 * max_nodes * node.chips, 0, kLargestWorker));
}

struct Targets {
  double ttft_ms;
  double tpot_ms;

  [[nodiscard]] bool met_by(const Replica& replica) const {
    return replica.ttft_ms <= ttft_ms && replica.tpot_ms <= tpot_ms;
  }
};

Replica lightest(const Worker& worker, Decoder::Prompts prompts) {
  const Decoder decoder(worker, prompts);
  return worker.work().job.percentile > 0 ? decoder.at_random(kLowestLoad) : decoder.at(1);
}

/// The heaviest load that meets the targets, provided that it beats the given throughput. Batches are whole where the
/// means count, and found to half a percent where a percentile does.
std::optional<Replica> heaviest(const Worker& worker, Decoder::Prompts prompts, Targets targets, double to_beat) {
  const Decoder decoder(worker, prompts);
  const bool at_random = worker.work().job.percentile > 0;
  Replica full = decoder.at(worker.largest_batch());
  if (!(full.output_tokens_per_s > to_beat)) return std::nullopt;
  if (at_random) full = decoder.at_random(kHighestLoad * worker.largest_batch());
  Replica best = targets.met_by(full) ? full : lightest(worker, prompts);
  if (!targets.met_by(best)) return std::nullopt;
  double too_large = full.batch;
  while (too_large - best.batch > (at_random ? 0.005 * best.batch : 1)) {
    const Replica middle = at_random ? decoder.at_random(std::sqrt(best.batch * too_large))
                                     : decoder.at(std::floor((best.batch + too_large) / 2));
    if (targets.met_by(middle)) {
      best = middle;
    } else if (middle.output_tokens_per_s > to_beat) {
      too_large = middle.batch;
    } else {
      return std::nullopt;
    }
  }
  return best.output_tokens_per_s > to_beat ? std::optional(best) : std::nullopt;
}

/// The same for workers that only read prompts. Their throughput is that of the replies which they start.
std::optional<Replica> heaviest_prefill(const PromptQueue& queue, int workers, const ServingJob& job, double to_beat) {
  constexpr int kHalvings = 9;
  const double ttft_ms = job.ttft_ms;
  const double capacity = workers * queue.capacity() * job.output_len;
  const auto wait_ms = [&](double load) { return kMsPerSecond * queue.seconds(load, job.percentile, workers); };
  double load = std::max(kLowestLoad, to_beat / capacity);
  if (!(load < kHighestLoad) || wait_ms(load) > ttft_ms) return std::nullopt;
  if (wait_ms(kHighestLoad) <= ttft_ms) load = kHighestLoad;
  double too_heavy = kHighestLoad;
  for (int halving = 0; halving < kHalvings && load < too_heavy; ++halving) {
    const double middle = (load + too_heavy) / 2;
    (wait_ms(middle) <= ttft_ms ? load : too_heavy) = middle;
  }
  return Replica{.chips = workers * queue.layout().chips(),
                 .prefill = {workers, queue.layout()},
                 .output_tokens_per_s = load * capacity,
                 .ttft_ms = wait_ms(load)};
}

/// The best of each size that copies of a smaller one do not match, smallest first.
class Frontier {
 public:
  explicit Frontier(const ServingLayouts& layouts) : layouts_(&layouts) {}

  [[nodiscard]] const std::vector<Replica>& all() const { return kept_; }
  /// What those kept so far would serve on so many chips.
  [[nodiscard]] double throughput_on(int chips) const {
    double most = 0;
    for (const Replica& kept : kept_)
      most = std::max(most, layouts_->copies_in(chips, kept.chips) * kept.output_tokens_per_s);
    return most;
  }
  /// It must be better than `throughput_on` its size, and no smaller than any before it.
  void keep(const Replica& replica) {
    if (!kept_.empty() && kept_.back().chips == replica.chips) kept_.pop_back();
    kept_.push_back(replica);
  }
  template <class Heaviest>
  void offer(const std::vector<Worker>& workers, const Heaviest& heaviest_above) {
    double to_beat = workers.empty() ? 0 : throughput_on(workers.front().layout().chips());
    for (const Worker& worker : workers) {
      if (const std::optional<Replica> better = heaviest_above(worker, to_beat)) {
        keep(*better);
        to_beat = better->output_tokens_per_s;
      }
    }
  }

 private:
  const ServingLayouts* layouts_;
  std::vector<Replica> kept_;
};

/// The best prefill pools of each size, each of equal workers that share a queue.
class Readers {
 public:
  Readers(const ServingLayouts& layouts, const Link& link) : layouts_(&layouts), link_(link), pools_(layouts) {}

  [[nodiscard]] const Frontier& pools() const { return pools_; }
  /// Tries each of these workers alone, and the smaller ones seen before in numbers.
  void offer(const std::vector<Worker>& workers, int chips) {
    const ServingJob& job = layouts_->work().job;
    for (const Worker& worker : workers) {
      const PromptQueue queue(worker, link_);
      const auto matches = [&](const PromptQueue& other) {
        return other.seconds(0, 0) <= queue.seconds(0, 0) &&
               other.capacity() / other.layout().chips() >= queue.capacity() / chips;
      };
      if (kMsPerSecond * queue.seconds(0, 0) <= job.ttft_ms && std::ranges::none_of(queues_, matches))
        queues_.push_back(queue);
    }
    double to_beat = pools_.throughput_on(chips);
    for (const PromptQueue& queue : queues_) {
      const int count = layouts_->copies_in(chips, queue.layout().chips());
      if (count * queue.layout().chips() != chips) continue;
      if (const std::optional<Replica> better = heaviest_prefill(queue, count, job, to_beat)) {
        pools_.keep(*better);
        to_beat = better->output_tokens_per_s;
      }
    }
  }

 private:
  const ServingLayouts* layouts_;
  Link link_;
  Frontier pools_;
  /// None is both slower and less efficient than one before it.
  std::vector<PromptQueue> queues_;
};

/// Both pools are reported at the load that their targets allow, though the faster one has some to spare.
Replica joined(const Replica& reader, int readers, const Replica& writer, int writers, int chips) {
  Replica both = writer;
  both.chips = chips;
  both.prefill = {readers * reader.prefill.count, reader.prefill.layout};
  both.decode.count = writers;
  both.batch *= writers;
  both.output_tokens_per_s = std::min(readers * reader.output_tokens_per_s, writers * writer.output_tokens_per_s);
  both.ttft_ms += reader.ttft_ms;
  both.prefill_share = 1.0 * both.prefill.chips() / (both.prefill.chips() + both.decode.chips());
  return both;
}

/// Workers of two sizes share nodes without waste only if each size divides the next larger.
bool pack_together(int one, int other, int node_chips) {
  const auto [small, large] = std::minmax(one, other);
  return small >= node_chips ||
         (large % small == 0 && node_chips % std::min(large, node_chips) == 0 && node_chips % small == 0);
}

/// The best division of so many chips between a prefill pool and a decode pool.
std::optional<Replica> best_split(const Frontier& readers, const Frontier& writers, int chips, int node_chips,
                                  double to_beat) {
  std::optional<Replica> best;
  for (const Replica& reader : readers.all()) {
    for (const Replica& writer : writers.all()) {
      if (reader.chips + writer.chips > chips) break;
      const double balanced =
          chips / (reader.chips / reader.output_tokens_per_s + writer.chips / writer.output_tokens_per_s);
      if (balanced <= to_beat || !pack_together(reader.prefill.layout.chips(), writer.chips, node_chips)) continue;
      const int below = static_cast<int>(balanced / writer.output_tokens_per_s);
      for (const int count : {below, below + 1}) {
        const int others = (chips - count * writer.chips) / reader.chips;
        if (std::min(others * reader.output_tokens_per_s, count * writer.output_tokens_per_s) <= to_beat) continue;
        best = joined(reader, others, writer, count, chips);
        to_beat = best->output_tokens_per_s;
      }
    }
  }
  return best;
}

}  // namespace

double typical_acceptance_length(int speculative_tokens) {
  // A draft counts only if all before it were accepted. Three in four matches the published runs, which yield 1.7
  // tokens a step with one draft, 2.2 to 3.5 with three and 3.2 to 3.6 with five.
  constexpr double kChanceAccepted = 0.75;
  return (1 - std::pow(kChanceAccepted, speculative_tokens + 1)) / (1 - kChanceAccepted);
}

std::vector<Replica> replica_choices(const ServingJob& job, const NodeShape& node, int max_nodes,
                                     const ServingConstants& constants) {
  if (!can_model(job, node)) return {};
  const ServingLayouts layouts(job, node, constants);
  const int most = most_chips(node, max_nodes);
  const std::vector<int> sizes = layouts.sizes(most);
  if (sizes.empty()) return {};
  // Pools are costed before their size is known, so caches cross the network unless scale-up links span nodes.
  const int reach = layouts.work().island > node.chips ? std::min(most, layouts.work().island) : most;
  const Link& link = layouts.link_within(reach);
  // Where the first token has a target, the prefill pool may use all of it, so nobody may wait for a place to decode.
  const Targets of_writers{job.ttft_ms < kUnlimited ? 0 : kUnlimited, job.tpot_ms};

  Frontier choices(layouts);
  Readers readers(layouts, link);
  Frontier writers(layouts);
  for (int chips = sizes.front(); chips <= std::max(sizes.back(), reach); chips = layouts.next_size(chips)) {
    const std::vector<Worker> workers = chips <= sizes.back() ? layouts.workers_of(chips) : std::vector<Worker>();
    choices.offer(workers, [&](const Worker& worker, double to_beat) {
      return heaviest(worker, Decoder::Prompts::own, {job.ttft_ms, job.tpot_ms}, to_beat);
    });
    if (chips > reach || !(link.bytes_per_s > 0)) continue;
    const double to_beat = kWorthSplitting * choices.throughput_on(chips);
    if (const auto split = best_split(readers.pools(), writers, chips, node.chips, to_beat)) choices.keep(*split);
    readers.offer(workers, chips);
    writers.offer(workers, [&](const Worker& worker, double floor) {
      return heaviest(worker, Decoder::Prompts::elsewhere, of_writers, floor);
    });
  }
  return choices.all();
}

Latencies best_latencies(const ServingJob& job, const NodeShape& node, int max_nodes,
                         const ServingConstants& constants) {
  Latencies best;
  if (!can_model(job, node)) return best;
  const ServingLayouts layouts(job, node, constants);
  for (const int chips : layouts.sizes(most_chips(node, max_nodes))) {
    for (const Worker& worker : layouts.workers_of(chips)) {
      const Replica lone = lightest(worker, Decoder::Prompts::own);
      best.ttft_ms = std::min(best.ttft_ms, lone.ttft_ms);
      best.tpot_ms = std::min(best.tpot_ms, lone.tpot_ms);
      if (lone.tpot_ms <= job.tpot_ms) best.ttft_ms_within_tpot = std::min(best.ttft_ms_within_tpot, lone.ttft_ms);
      if (lone.ttft_ms <= job.ttft_ms) best.tpot_ms_within_ttft = std::min(best.tpot_ms_within_ttft, lone.tpot_ms);
    }
  }
  return best;
}

int fewest_chips(const ServingJob& job, const NodeShape& node, int max_nodes, const ServingConstants& constants) {
  return can_model(job, node) ? ServingLayouts(job, node, constants).fewest_chips(most_chips(node, max_nodes)) : 0;
}

}  // namespace flopcost

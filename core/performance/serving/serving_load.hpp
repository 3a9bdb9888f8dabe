#pragma once

#include <cstdint>

#include "performance/serving/serving_step.hpp"

// What workers achieve under load. Throughput and both latencies rise with the load.

namespace flopcost {

/// A worker that writes replies: alone, or with its prompts read for it by another pool.
class Decoder {
 public:
  enum class Prompts : std::uint8_t { own, elsewhere };

  /// `worker` must outlive this.
  Decoder(const Worker& worker, Prompts prompts) : worker_(&worker), own_prompts_(prompts == Prompts::own) {}

  /// The steady state with `batch` requests always in flight, from one to the worker's largest batch.
  [[nodiscard]] Replica at(double batch) const { return steady_state(batch, 0); }
  /// A load test, whose clients stay partly in step. Those that do not fit wait, which delays their first token.
  [[nodiscard]] Replica with_clients(double clients) const;
  /// Requests that arrive at random and keep `mean_batch` in flight on average, which must be less than the largest
  /// batch. The latencies are at the job's percentile. With prompts read elsewhere, the first is the wait for a place.
  [[nodiscard]] Replica at_random(double mean_batch) const;

 private:
  /// One request's life among so many in flight.
  struct Life {
    double step = 0;
    /// The part of a step that costs nothing when prompts ride along with it.
    double hidden = 0;
    double prompt_busy = 0;
    double prefilling = 0;
    double seconds = 0;
  };
  [[nodiscard]] Life life(double batch, double in_step) const;
  [[nodiscard]] Replica steady_state(double batch, double burst_prompts) const;

  const Worker* worker_;
  bool own_prompts_;
};

/// A worker's queue of prompts.
class PromptQueue {
 public:
  /// On a worker that also decodes, which adds so much to each pass.
  PromptQueue(const Worker& worker, double decoding_seconds);
  /// On a worker that sends each cache on over this link.
  PromptQueue(const Worker& worker, const Link& link);

  [[nodiscard]] const ServingLayout& layout() const { return layout_; }
  /// The most prompts a second that it can read.
  [[nodiscard]] double capacity() const { return 1 / busy_; }
  /// From arrival until the cache is ready, at a share of its capacity below one. A percentile of zero gives the mean.
  /// Several such workers may share the queue, which shortens it.
  [[nodiscard]] double seconds(double load, double percentile, int workers = 1) const;

 private:
  /// How long a pass takes when so many prompts arrive in a second.
  [[nodiscard]] double pass_seconds(double rate) const;

  ServingLayout layout_;
  double most_;
  double lone_;
  /// For each prompt of a full pass, and for the whole pass.
  double busy_;
  double full_pass_;
  double added_;
};

/// A load test of equal workers that each do both tasks. Zero clients is as many as fit.
Replica together_with_clients(const Worker& worker, int workers, double clients);
/// A load test of `readers` prefill workers that feed `writers` decode workers.
Replica split_with_clients(const PromptQueue& queue, int readers, const Worker& writer, int writers, double clients);

}  // namespace flopcost

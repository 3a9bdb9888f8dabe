#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "performance/training/layout_cost.hpp"
#include "performance/training/layout_floor.hpp"
#include "performance/training/training.hpp"

namespace flopcost {
namespace {

/// The rest goes to the runtime, communication buffers and fragmentation.
constexpr double kUsableMemory = 0.95;
constexpr int kMostTensor = 64;
constexpr int kMostPipeline = 128;
constexpr int kMostInterleave = 4;
constexpr double kFewestContextTokens = 2048;
constexpr double kMostMicroBatchTokens = 65536;
/// A flexible batch may move by this factor either way: the least that leaves no gap between 1 and 2 a replica.
constexpr double kBatchLeeway = 1.4142135623730951;
/// Keeps rounding error from pruning the best layout.
constexpr double kBoundMargin = 1 + 1e-9;

/// The degrees to try for one kind of parallelism.
class Degrees {
 public:
  /// The pinned degree if it is at most `limit`, or else all up to `most` that suit.
  template <class Suits>
  Degrees(int pinned, double limit, double most, int (*next)(int), Suits suits) {
    if (pinned != 0) {
      if (pinned > 0 && pinned <= limit) values_[count_++] = pinned;
      return;
    }
    for (int degree = 1; degree <= std::min({limit, most, 1e9}) && count_ < values_.size(); degree = next(degree)) {
      if (degree == 1 || suits(degree)) values_[count_++] = degree;
    }
  }

  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.begin() + static_cast<std::ptrdiff_t>(count_); }

 private:
  std::array<int, 64> values_{};
  std::size_t count_ = 0;
};

int twice(int degree) { return 2 * degree; }
int one_more(int degree) { return degree + 1; }

bool allows(Sharding pinned, Sharding choice) { return pinned == Sharding::automatic || pinned == choice; }
bool allows(Recompute pinned, Recompute choice) { return pinned == Recompute::automatic || pinned == choice; }

/// The tools that teams fine-tune with recompute whole layers, whether or not memory is short.
Layout with_habits(const TrainingJob& job) {
  Layout pinned = job.pinned;
  if (job.stack == Stack::team && job.method != Method::pretrain && pinned.recompute == Recompute::automatic)
    pinned.recompute = Recompute::full;
  return pinned;
}

/// Branch and bound. Each bound is a time that no layout below it can beat, so pruning never changes the answer.
///
/// Given a span of sizes, it bounds the rate on all of them instead: each grid gets the long steps and short exchanges
/// of its fewest replicas, the thin shards of its most, and no waste from a batch or a fleet that divides unevenly.
class Search {
 public:
  Search(const TrainingJob& job, const NodeShape& node, int fewest, int chips, const TrainingConstants& constants,
         bool prune)
      : setting_(make_setting(job, node, fewest, constants)),
        job_(job),
        pinned_(with_habits(job)),
        fewest_(fewest),
        chips_(chips),
        capacity_(kUsableMemory * 1e9 * node.chip->memory_gb - total(table_state(job, chips))),
        prune_(prune),
        pipelines_(pinned_.pipeline, std::min(job.model.layers, chips), kMostPipeline, one_more, [&](int stages) {
          return stages <= 8 || std::has_single_bit(static_cast<unsigned>(stages)) || job.model.layers % stages == 0;
        }) {}

  /// `likely` is a rate that the best layout probably beats. Trying that first prunes more, and changes no answer.
  std::optional<TrainingEstimate> run(double likely) {
    best_.tokens_per_s_per_chip = likely;
    try_splits();
    if (best_.layout.data == 0 && likely > 0) return run(0);
    return best_.layout.data > 0 ? std::optional(best_) : std::nullopt;
  }

 private:
  void try_splits() {
    const Architecture& model = job_.model;
    const Degrees tensors(pinned_.tensor, std::min(model.heads, chips_), kMostTensor, twice,
                          [&](int degree) { return model.heads % degree == 0; });
    const Degrees contexts(pinned_.context, std::min<double>(job_.seq_len, chips_), chips_, twice,
                           [&](int degree) { return job_.seq_len / degree >= kFewestContextTokens; });
    const Degrees experts(pinned_.expert, std::clamp(model.experts, 1, chips_), chips_, twice,
                          [&](int degree) { return model.experts % degree == 0; });
    for (const int context : contexts) {
      for (const int tensor : tensors) {
        for (const int expert : experts) {
          if (std::max(context, expert) > chips_ / tensor) break;
          const LayerSplit split = split_layers(setting_, tensor, context, expert);
          spread_over_ = chips_;
          if (!hopeless(chips_, with_stragglers(split.per_token) * tensor * job_.seq_len)) {
            try_split(split);
          } else if (expert == 1) {
            // Spreading the experts only adds to a token's time.
            break;
          }
        }
      }
    }
  }

  [[nodiscard]] double rate(double batch, double seconds) const {
    return batch * job_.seq_len / (seconds * spread_over_);
  }
  /// Whether a step of this batch and at least these seconds is slower than the best so far.
  [[nodiscard]] bool hopeless(double batch, double seconds) const {
    return prune_ && kBoundMargin * batch * job_.seq_len < best_.tokens_per_s_per_chip * seconds * spread_over_;
  }
  [[nodiscard]] bool hopeless(const ChipGrid& grid, const StepFloor& floor) const {
    const double batch = batch_of(grid);
    const int deepest = std::max(deepest_interleave(grid), 1);
    return hopeless(batch, floor.up_to(grid.sequences, deepest)) || hopeless(batch, floor.least(deepest));
  }
  [[nodiscard]] double batch_of(const ChipGrid& grid) const {
    const double even = grid.sequences * grid.data;
    return job_.flexible_batch || widest_->data > grid.data ? even : job_.global_batch_seqs;
  }
  [[nodiscard]] double with_stragglers(const Busy& busy) const {
    return busy.total() + setting_.straggler_share * busy.compute;
  }

  static int replica_unit(const LayerSplit& split) {
    return split.expert == 1 ? 1 : split.expert / std::gcd(split.expert, split.context);
  }

  /// As many replicas as the chips and the batch allow, in whole expert groups. Zero if there can be none.
  [[nodiscard]] int replicas(const LayerSplit& split, int pipeline, int chips) const {
    const int room = chips / split.tensor / split.context / pipeline;
    const double batch = job_.global_batch_seqs * (job_.flexible_batch ? kBatchLeeway : 1);
    const int unit = replica_unit(split);
    const int micro_batch = std::max(pinned_.micro_batch, 1);
    // A fixed batch need fill a micro-batch only on the fullest replica.
    const bool ragged = !job_.flexible_batch && pinned_.data > 0 && std::ceil(batch / pinned_.data) >= micro_batch;
    const int most = static_cast<int>(std::min<double>(room, ragged ? batch : batch / micro_batch));
    if (pinned_.data == 0) return most - most % unit;
    return pinned_.data <= most && pinned_.data % unit == 0 ? pinned_.data : 0;
  }

  [[nodiscard]] double sequences_each(int data) const {
    const double even = job_.global_batch_seqs / data;
    if (!job_.flexible_batch) return std::ceil(even);
    const double fewer = std::floor(even);
    return std::max<double>(even * even > fewer * (fewer + 1) ? fewer + 1 : fewer, pinned_.micro_batch);
  }

  void try_split(const LayerSplit& split) {
    for (const int pipeline : pipelines_) {
      const int data = replicas(split, pipeline, chips_);
      if (data <= 0) continue;
      const ChipGrid widest{.split = split,
                            .pipeline = pipeline,
                            .data = data,
                            .sequences = sequences_each(data),
                            .stage_layers = (job_.model.layers - 1) / pipeline + 1,
                            .unevenness = stage_unevenness(setting_, pipeline)};
      ChipGrid grid = widest;
      if (fewest_ < chips_) {
        grid.data = std::max(replicas(split, pipeline, fewest_), replica_unit(split));
        grid.sequences = sequences_each(grid.data);
      }
      widest_ = &widest;
      spread_over_ = std::max<double>(grid.chips(), static_cast<double>(fewest_) * grid.data / data);
      const StepFloor floor(setting_, grid);
      if (!hopeless(grid, floor)) try_grid(grid, floor);
    }
  }

  [[nodiscard]] int deepest_interleave(const ChipGrid& grid) const {
    if (pinned_.interleave != 0) return pinned_.interleave;
    const bool possible = grid.pipeline > 1 && grid.sequences >= grid.pipeline;
    return possible ? std::min(kMostInterleave, grid.stage_layers) : 1;
  }

  void try_grid(const ChipGrid& grid, const StepFloor& floor) {
    const int ranks = grid.ranks();
    const auto consider = [&](Sharding sharding, int group) {
      if (pinned_.shard_group != 0 && pinned_.shard_group != group) return;
      StatePlan state = plan_state(setting_, grid, sharding, group);
      if (widest_->data > grid.data && group == ranks) {
        const Sharding widely = ranks == 1 && pinned_.sharding == Sharding::automatic ? Sharding::full : sharding;
        const StatePlan thinnest =
            plan_state(setting_, *widest_, widely, widely == Sharding::none ? 1 : widest_->ranks());
        state.memory = thinnest.memory;
        state.optimizer_seconds = thinnest.optimizer_seconds;
      }
      const double least_share = may_offload(job_) ? 0 : kCompactShare;
      const double least_optimizer = state.memory.optimizer * (group == ranks ? least_share : 1);
      if (prune_ && state.memory.weights + state.memory.gradients + least_optimizer > capacity_) return;
      const double exchange = state.seconds_per_micro_batch + state.seconds_per_step;
      if (!hopeless(batch_of(grid), exchange)) try_state(grid, state, floor);
    };
    // Sharding the optimiser costs nothing, so replicas go without it only if told to.
    const bool alone = ranks == 1 && pinned_.sharding == Sharding::automatic;
    if (alone || pinned_.sharding == Sharding::none) return consider(Sharding::none, 1);
    if (allows(pinned_.sharding, Sharding::optimizer)) consider(Sharding::optimizer, ranks);
    if (!allows(pinned_.sharding, Sharding::full)) return;
    consider(Sharding::full, ranks);
    const int near = pinned_.shard_group > 0 ? pinned_.shard_group : setting_.fabric.inside(ranks, grid.split.tensor);
    if (near > 1 && near < ranks && near % grid.split.expert == 0) consider(Sharding::full, near);
  }

  /// With the batch of the widest grid, which keeps the fewest micro-batches in flight.
  [[nodiscard]] double activations_of(const ChipGrid& grid, StepSchedule schedule) const {
    schedule.micro_batches = std::ceil(widest_->sequences / schedule.micro_batch);
    return activation_bytes(setting_, grid, schedule);
  }

  /// What even the smallest micro-batch must recompute to fit.
  [[nodiscard]] Recompute least_recompute(const ChipGrid& grid, const StatePlan& state) const {
    if (pinned_.recompute != Recompute::automatic) return pinned_.recompute;
    ChipMemory memory = state.memory;
    for (const Recompute policy : {Recompute::none, Recompute::selective}) {
      memory.activations = activations_of(grid, {.micro_batch = std::max(pinned_.micro_batch, 1), .recompute = policy});
      if (total(memory) <= capacity_) return policy;
    }
    return Recompute::full;
  }

  void try_state(const ChipGrid& grid, const StatePlan& state, StepFloor floor) {
    const int deepest = deepest_interleave(grid);
    if (deepest < 1 || deepest > grid.stage_layers || (deepest > 1 && grid.pipeline == 1)) return;
    floor.add(state);
    if (hopeless(grid, floor)) return;
    floor.add(least_recompute(grid, state));
    if (hopeless(grid, floor)) return;
    const double batch = batch_of(grid);
    const double room = std::min(kMostMicroBatchTokens * grid.split.context / job_.seq_len, kMostMicroBatchTokens);
    const int largest = static_cast<int>(std::clamp(room, 1.0, grid.sequences));
    for (int size = std::max(pinned_.micro_batch, 1);; size = std::min(2 * size, largest)) {
      const double even = grid.sequences / size;
      const double batches = widest_->sequences < grid.sequences ? even : std::ceil(even);
      if (hopeless(batch, floor.up_to(std::ceil(even), deepest))) return;
      const auto overflows = [&](int interleave) {
        return !hopeless(batch, floor.at(batches, interleave)) &&
               !try_schedule(grid, state, {.micro_batch = size, .micro_batches = batches, .interleave = interleave});
      };
      // Without a pipeline, memory only grows with the micro-batch.
      if (pinned_.interleave <= 1 && overflows(1) && prune_ && grid.pipeline == 1) return;
      if (deepest > 1 && batches >= grid.pipeline) overflows(deepest);
      if (pinned_.micro_batch != 0 || size == largest) return;
    }
  }

  /// Recomputes as little as memory allows. Returns whether anything fits.
  bool try_schedule(const ChipGrid& grid, const StatePlan& state, StepSchedule schedule) {
    ChipMemory memory = state.memory;
    bool fits = false;
    for (const Recompute recompute : {Recompute::none, Recompute::selective, Recompute::full}) {
      if (!allows(pinned_.recompute, recompute)) continue;
      schedule.recompute = recompute;
      memory.activations = activations_of(grid, schedule);
      if (!(total(memory) <= capacity_)) continue;
      offer(grid, state, schedule, memory);
      if (prune_) return true;
      fits = true;
    }
    // The last resorts, once all is sharded and recomputed: the optimiser's state in 16 bits, and then on the host.
    const bool all_sharded = state.group == grid.ranks() && (state.sharding == Sharding::full || grid.ranks() == 1);
    const bool least_kept = schedule.recompute == Recompute::full && schedule.interleave == 1 &&
                            schedule.micro_batch == std::max(pinned_.micro_batch, 1);
    if (fits || !all_sharded || !least_kept) return fits;
    memory.optimizer *= kCompactShare;
    StatePlan squeezed = state;
    if (total(memory) > capacity_ && may_offload(job_)) {
      squeezed.optimizer_seconds += state.memory.optimizer / kOptimizerBytes * setting_.constants.offload_seconds;
      memory.optimizer = 0;
    }
    if (total(memory) <= capacity_) offer(grid, squeezed, schedule, memory);
    return false;
  }

  void offer(const ChipGrid& grid, const StatePlan& state, const StepSchedule& schedule, const ChipMemory& memory) {
    const StepTime step = step_time(setting_, grid, state, schedule);
    const double found = rate(batch_of(grid), total(step));
    if (!(found > best_.tokens_per_s_per_chip) || !std::isfinite(found)) return;
    best_ = {.layout = {.data = grid.data,
                        .tensor = grid.split.tensor,
                        .pipeline = grid.pipeline,
                        .context = grid.split.context,
                        .expert = grid.split.expert,
                        .micro_batch = schedule.micro_batch,
                        .sharding = state.sharding,
                        .recompute = schedule.recompute,
                        .interleave = schedule.interleave,
                        .shard_group = state.group},
             .global_batch_seqs = batch_of(grid),
             .tokens_per_s_per_chip = found,
             .step = step,
             .memory = memory,
             .idle_chips = chips_ - grid.chips(),
             .compact_optimizer = memory.optimizer > 0 && memory.optimizer < state.memory.optimizer,
             .offloaded_optimizer = memory.optimizer == 0};
  }

  Setting setting_;
  const TrainingJob& job_;
  Layout pinned_;
  int fewest_;
  int chips_;
  /// For the grid in hand: the same on the most chips, and the chips that its rate is spread over.
  const ChipGrid* widest_ = nullptr;
  double spread_over_ = 0;
  double capacity_;
  bool prune_;
  Degrees pipelines_;
  TrainingEstimate best_;
};

bool well_formed(const TrainingJob& job, const NodeShape& node, int chips) {
  const Architecture& model = job.model;
  return node.chip != nullptr && can_estimate(*node.chip) && chips > 0 && job.pinned.micro_batch >= 0 &&
         std::min({model.layers, model.hidden, model.heads}) > 0 && job.seq_len >= 1 && job.global_batch_seqs >= 1 &&
         job.filled_share > 0 && std::isfinite(job.seq_len * job.global_batch_seqs);
}

std::optional<TrainingEstimate> search(const TrainingJob& job, const NodeShape& node, int chips,
                                       const TrainingConstants& constants, bool prune, double likely) {
  if (!well_formed(job, node, chips)) return std::nullopt;
  std::optional<TrainingEstimate> best =
      Search(job, node, chips, chips, constants, prune).run(likely / job.filled_share);
  if (!best) return best;
  best->tokens_per_s_per_chip *= job.filled_share;
  best->mfu = best->tokens_per_s_per_chip / tokens_per_s_at_peak(job, *node.chip);
  const ChipMemory tables = table_state(job, chips);
  for (const auto part : {&ChipMemory::weights, &ChipMemory::gradients, &ChipMemory::optimizer})
    best->memory.*part += tables.*part;
  return best;
}

}  // namespace

std::optional<TrainingEstimate> best_layout(const TrainingJob& job, const NodeShape& node, int chips,
                                            const TrainingConstants& constants, double likely) {
  return search(job, node, chips, constants, true, likely);
}

double tokens_per_s_bound(const TrainingJob& job, const NodeShape& node, int fewest, int most,
                          const TrainingConstants& constants, double likely) {
  if (!well_formed(job, node, fewest)) return 0;
  const std::optional<TrainingEstimate> best =
      Search(job, node, fewest, most, constants, true).run(likely / job.filled_share);
  return best ? best->tokens_per_s_per_chip * job.filled_share : 0;
}

std::optional<TrainingEstimate> best_layout_exhaustive(const TrainingJob& job, const NodeShape& node, int chips,
                                                       const TrainingConstants& constants) {
  return search(job, node, chips, constants, false, 0);
}

}  // namespace flopcost

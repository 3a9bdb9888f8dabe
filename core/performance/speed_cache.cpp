#include "performance/speed_cache.hpp"

#include <algorithm>

namespace flopcost {
namespace {

/// About 10 MB.
constexpr std::size_t kMostRemembered = 30'000;
constexpr double kLikelyShare = 0.9;
constexpr double kMostChips = 1 << 20;

}  // namespace

SpeedCache::Scaling::Scaling(const TrainingJob& job, const NodeShape& node, const TrainingConstants& constants,
                             std::size_t& count)
    : job_(job),
      node_(node),
      constants_(constants),
      ceiling_(tokens_per_s_ceiling(job, node, constants)),
      count_(&count) {
  count += 3;
}

const TrainingEstimate* SpeedCache::Scaling::on(double nodes) {
  const auto [entry, added] = by_nodes_.try_emplace(nodes);
  const double chips = nodes * node_.chips;
  if (added && chips <= kMostChips)
    entry->second = best_layout(job_, node_, static_cast<int>(chips), constants_, likely_);
  if (added) ++*count_;
  const std::optional<TrainingEstimate>& estimate = entry->second;
  return estimate ? &*estimate : nullptr;
}

double SpeedCache::Scaling::bound(double fewest_nodes, double most_nodes) {
  const auto [entry, added] = bounds_.try_emplace({fewest_nodes, most_nodes}, 0);
  if (!added || fewest_nodes * node_.chips > kMostChips) return entry->second;
  ++*count_;
  const auto most = static_cast<int>(std::min(kMostChips, most_nodes * node_.chips));
  entry->second =
      tokens_per_s_bound(job_, node_, static_cast<int>(fewest_nodes * node_.chips), most, constants_, likely_);
  likely_ = kLikelyShare * entry->second;
  return entry->second;
}

SpeedCache::Scaling& SpeedCache::training(const TrainingJob& job, const NodeShape& node,
                                          const TrainingConstants& constants) {
  return training_.try_emplace({node, job, constants}, job, node, constants, count_).first->second;
}

const std::vector<Replica>& SpeedCache::replicas(const ServingJob& job, const NodeShape& node, int max_nodes,
                                                 const ServingConstants& constants) {
  const auto [entry, added] = serving_.try_emplace({node, job, max_nodes, constants});
  if (added) {
    entry->second = replica_choices(job, node, max_nodes, constants);
    count_ += 3 + entry->second.size() / 2;
  }
  return entry->second;
}

Latencies SpeedCache::latencies(const ServingJob& job, const NodeShape& node, int max_nodes,
                                const ServingConstants& constants) {
  const auto [entry, added] = latencies_.try_emplace({node, job, max_nodes, constants});
  if (added) {
    entry->second = best_latencies(job, node, max_nodes, constants);
    count_ += 3;
  }
  return entry->second;
}

void SpeedCache::trim() {
  if (count_ <= kMostRemembered) return;
  training_.clear();
  serving_.clear();
  latencies_.clear();
  count_ = 0;
}

}  // namespace flopcost

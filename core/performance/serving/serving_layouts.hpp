#pragma once

#include <vector>

#include "performance/serving/serving_step.hpp"

namespace flopcost {

inline constexpr int kLargestWorker = 16384;

/// The ways to divide one job among the chips of one kind of node. Its workers point into it.
class ServingLayouts {
 public:
  ServingLayouts(const ServingJob& job, const NodeShape& node, const ServingConstants& constants)
      : work_(job, node, constants), node_chips_(node.chips) {}

  [[nodiscard]] const ServingWork& work() const { return work_; }
  /// Each layout of exactly `chips` that holds the weights and one sequence.
  [[nodiscard]] std::vector<Worker> workers_of(int chips) const;
  /// Zero if nothing up to `most` chips fits.
  [[nodiscard]] int fewest_chips(int most) const;
  /// The sizes of worker that are worth trying, smallest first.
  [[nodiscard]] std::vector<int> sizes(int most) const;
  /// Within a node: its divisors and the powers of two. Then 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20... nodes.
  [[nodiscard]] int next_size(int chips) const;
  /// How many workers of one size stand in so many chips. One that is smaller than a node never spans two.
  [[nodiscard]] int copies_in(int chips, int size) const;
  /// What carries a cache between two pools of so many chips together.
  [[nodiscard]] const Link& link_within(int chips) const {
    return chips <= work_.island ? work_.scaleup : work_.network;
  }

 private:
  ServingWork work_;
  int node_chips_;
};

}  // namespace flopcost

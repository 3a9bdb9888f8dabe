#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "performance/serving/serving.hpp"
#include "performance/training/training.hpp"

namespace flopcost {

/// Remembers layout searches by hardware shape, so that a change of price repeats none. It points into one catalogue.
class SpeedCache {
 public:
  /// One job on one shape of node, at any fleet size.
  class Scaling {
   public:
    Scaling(const TrainingJob& job, const NodeShape& node, const TrainingConstants& constants, std::size_t& count);

    /// Null if the job does not fit.
    const TrainingEstimate* on(double nodes);
    /// No fleet of these sizes has a higher rate on each chip; zero if the job fits none.
    double bound(double fewest_nodes, double most_nodes);
    [[nodiscard]] double ceiling() const { return ceiling_; }

   private:
    TrainingJob job_;
    NodeShape node_;
    TrainingConstants constants_;
    double ceiling_;
    /// A little under the last rate found, since sizes are asked for in neighbourhoods.
    double likely_ = 0;
    std::size_t* count_;
    std::map<double, std::optional<TrainingEstimate>> by_nodes_;
    std::map<std::pair<double, double>, double> bounds_;
  };

  SpeedCache() = default;
  SpeedCache(const SpeedCache&) = delete;
  SpeedCache& operator=(const SpeedCache&) = delete;
  ~SpeedCache() = default;

  Scaling& training(const TrainingJob& job, const NodeShape& node, const TrainingConstants& constants);
  const std::vector<Replica>& replicas(const ServingJob& job, const NodeShape& node, int max_nodes,
                                       const ServingConstants& constants);
  Latencies latencies(const ServingJob& job, const NodeShape& node, int max_nodes, const ServingConstants& constants);
  /// Forgets everything once there is too much, which ends the life of every reference handed out.
  void trim();

 private:
  std::map<std::tuple<NodeShape, TrainingJob, TrainingConstants>, Scaling> training_;
  using ServingKey = std::tuple<NodeShape, ServingJob, int, ServingConstants>;
  std::map<ServingKey, std::vector<Replica>> serving_;
  std::map<ServingKey, Latencies> latencies_;
  std::size_t count_ = 0;
};

}  // namespace flopcost

#pragma once

#include <string_view>

#include "performance/training/training.hpp"
#include "support/catalog.hpp"

namespace flopcost {

inline TrainingJob training_job(std::string_view model, double seq_len, double batch) {
  return {.model = preset(model), .seq_len = seq_len, .global_batch_seqs = batch};
}

inline TrainingConstants fitted_constants(const TrainingJob& job, const NodeShape& node) {
  return training_constants(Figures(test_catalog().figures), *node.chip, job);
}

inline std::optional<TrainingEstimate> train(const TrainingJob& job, const NodeShape& node, int chips) {
  return best_layout(job, node, chips, fitted_constants(job, node));
}

inline double training_rate(const TrainingJob& job, const NodeShape& node, int chips) {
  return train(job, node, chips).value().tokens_per_s_per_chip;
}

}  // namespace flopcost

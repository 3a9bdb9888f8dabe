#pragma once

#include "performance/training/training.hpp"

namespace flopcost {

/// How far the steady rate of this job may lie from its estimate.
Evidence training_evidence(const Figures& figures, const Chip& chip, const TrainingJob& job);
/// The 90th percentile of a whole run's rate over its estimate, given that of the steady rate. The 10th is its inverse.
double whole_run_reach(const Figures& figures, double steady_high);
/// Whether any layer's attention is linear, state-space, compressed or sparse. No published run has such layers.
bool has_unmeasured_layers(const Architecture& model);

}  // namespace flopcost

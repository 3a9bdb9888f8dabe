#pragma once

#include "catalog/architecture.hpp"

namespace flopcost {

/// Embeddings are counted; norms, biases and position tables are not.
double parameters(const Architecture& model);
/// Those that one token passes through.
double active_parameters(const Architecture& model);
/// What one more token adds to the cache at 16 bits, before any window is full.
double kv_bytes_per_token(const Architecture& model);
/// The cache of one sequence at 16 bits. A sliding layer holds no more than its window.
double kv_bytes(const Architecture& model, double context);
/// Forward and backward, with attention; masked attention and recomputation are not counted.
double training_flops_per_token(const Architecture& model, double seq_len);
/// A dense decoder of usual proportions with about this many parameters.
Architecture typical_architecture(double parameter_count);

}  // namespace flopcost

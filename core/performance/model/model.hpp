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

/// The parameters by the part that holds them, over all layers.
struct ParameterParts {
  double attention = 0;
  /// Dense MLPs, shared experts and routers: every token passes through them.
  double dense_mlp = 0;
  double routed_experts = 0;
  /// The `top_k` experts of each layer that one token reaches.
  double active_experts = 0;
  /// One vocabulary table. An untied model holds two, but multiplies by the output one only.
  double embedding = 0;
};

ParameterParts parameter_parts(const Architecture& model);
/// How many layers route their tokens to experts.
int expert_layers(const Architecture& model);
/// How many layers attend to a window only.
int window_layers(const Architecture& model);
/// What one token adds to the cache of one layer at 16 bits.
double kv_bytes_per_layer(const Architecture& model);
/// Forward FLOPs in one layer for one token to attend to one other.
double attention_flops_per_pair(const Architecture& model);
/// Forward FLOPs of attention scores in all layers, averaged over the tokens of a sequence.
double attention_flops_per_token(const Architecture& model, double seq_len);
/// Forward FLOPs of the weight matrices that one token passes through.
double matmul_flops_per_token(const Architecture& model);

}  // namespace flopcost

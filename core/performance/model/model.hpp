#pragma once

#include "catalog/architecture.hpp"

namespace flopcost {

/// Embeddings are counted; norms, biases and position tables are not.
double parameters(const Architecture& model);
/// Those that one token passes through.
double active_parameters(const Architecture& model);
/// What one more token adds to the cache at 16 bits, before any window is full.
double kv_bytes_per_token(const Architecture& model);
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
  /// N-gram tables. A token reads a few rows, so they may sit in host memory.
  double tables = 0;
};

ParameterParts parameter_parts(const Architecture& model);
/// All the weights as the checkpoint stores them.
double native_weight_bytes(const Architecture& model);
/// Attention blocks and MLPs together, each of which ends in an all-reduce. A usual layer has two.
int sublayers(const Architecture& model);
/// The values that a token sends to each of its experts.
int routed_width(const Architecture& model);
/// The share of the layers that a prompt passes through.
double prefill_share(const Architecture& model);
/// How many layers route their tokens to experts.
int expert_layers(const Architecture& model);
/// Forward FLOPs of attention scores and recurrences in all layers, averaged over the tokens of a sequence.
double attention_flops_per_token(const Architecture& model, double seq_len);
/// Forward FLOPs of the weight matrices that one token passes through.
double matmul_flops_per_token(const Architecture& model);

/// Caches are counted at 16 bits, and recurrent states at 32 with their convolution inputs at 16.
struct SequenceBytes {
  double cache = 0;
  double state = 0;

  [[nodiscard]] double total() const { return cache + state; }
};

// With `tensor` above 1 these give the fullest chip's part when heads are split that many ways. A latent, a compressed
// entry and an index key belong to no one head, so every chip has them whole.

/// What one sequence keeps. A sliding layer holds no more than its window.
SequenceBytes sequence_bytes(const Architecture& model, double context, int tensor = 1);
/// What decoding one token moves: the cache that it reads, and the state that it reads and writes back.
SequenceBytes decode_bytes(const Architecture& model, double context, int tensor = 1);
/// FLOPs of attention for one decoded token, over all heads. Latent attention is in its absorbed form.
double decode_attention_flops(const Architecture& model, double context);
/// FLOPs of attention for the tokens `from` to `to` of a prompt, when those before them are in the cache.
double prompt_attention_flops(const Architecture& model, double from, double to);

}  // namespace flopcost

#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <span>

#include "catalog/layers.hpp"

// Every kind of attention comes down to weights, a few caches and a recurrent state. The formulas are checked against
// counts of real checkpoints in tests/core/performance/layers_test.cpp.

namespace flopcost {

/// A list of entries that a layer attends to, or scores.
struct Cache {
  static constexpr double kAll = std::numeric_limits<double>::infinity();

  double entry_bytes = 0;
  /// For one token to attend to one entry.
  double prompt_flops = 0;
  double decode_flops = 0;
  /// Tokens for each entry.
  double ratio = 1;
  double most_held = kAll;
  double most_read = kAll;
  /// Reading starts afresh after every `most_read` entries.
  bool chunked = false;
  /// How many ways an entry can be split over chips.
  int heads = 1;

  [[nodiscard]] double held(double context) const;
  /// The most entries that a token of this context can see.
  [[nodiscard]] double seen(double context) const;
  /// The entries that a token at about this position reads.
  [[nodiscard]] double read(double context) const;
  /// The entries that the first `tokens` of a sequence read between them.
  [[nodiscard]] double pairs(double tokens) const;
};

/// Of one layer.
struct AttentionCosts {
  double parameters = 0;
  double state_bytes = 0;
  /// For each token, whatever the context.
  double state_flops = 0;
  int state_heads = 1;
  std::array<Cache, 3> slots{};
  std::size_t used = 0;

  void add(const Cache& cache) { slots.at(used++) = cache; }
  [[nodiscard]] std::span<const Cache> caches() const { return std::span(slots).first(used); }
};

AttentionCosts attention_costs(const Attention& attention, double hidden);
/// The fullest chip's share of these heads.
double share_of_heads(int heads, int chips);

}  // namespace flopcost

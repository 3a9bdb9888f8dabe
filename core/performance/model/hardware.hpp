#pragma once

#include <compare>
#include <cstdint>

#include "catalog/chip.hpp"

namespace flopcost {

/// `int8` and `int4` quantise the weights only, and `native` is each tensor as the checkpoint has it.
/// Training takes `bf16` or `fp8`.
enum class Precision : std::uint8_t { bf16, fp8, int8, fp4, int4, native };

/// All that speed depends on in a node. Offers of one shape share their layout searches.
struct NodeShape {
  const Chip* chip = nullptr;
  int chips = 0;
  double network_gbps = 0;
  double scaleup_gb_per_s = 0;
  int scaleup_domain = 0;

  auto operator<=>(const NodeShape&) const = default;
};

/// Whether the chip has the specifications that an estimate needs. CPUs do not.
inline bool can_estimate(const Chip& chip) {
  return known(chip.bf16_tflops) && known(chip.memory_gb) && known(chip.memory_gb_per_s) &&
         known(chip.scaleup_gb_per_s);
}

inline NodeShape usual_node(const Chip& chip) {
  return {.chip = &chip,
          .chips = static_cast<int>(known_or(chip.per_node, 1)),
          .network_gbps = chip.network_gbps,
          .scaleup_gb_per_s = chip.scaleup_gb_per_s,
          .scaleup_domain = static_cast<int>(known_or(chip.scaleup_domain, 1))};
}

/// The 10th and 90th percentiles of the truth, as multiples of an estimate, and what they rest on.
struct Evidence {
  double low = 1;
  double high = 1;
  /// Published runs on this chip, and those of them at this precision.
  int runs = 0;
  int runs_at_precision = 0;
};

}  // namespace flopcost

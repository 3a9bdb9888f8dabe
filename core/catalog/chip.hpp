#pragma once

#include <array>
#include <string>
#include <utility>

#include "base/units.hpp"
#include "catalog/provenance.hpp"

namespace flopcost {

/// An accelerator's specification. A figure that is not published is `kUnknown`.
struct Chip {
  std::string id;
  std::string name;
  /// Chips of one family share calibration constants.
  std::string family;
  /// "cuda", "neuron", "xla", "rocm", "gaudi" or "cpu": work must be ported between them.
  std::string software;
  double bf16_tflops = kUnknown;
  double fp8_tflops = kUnknown;
  /// In units of 1e9 bytes.
  double memory_gb = kUnknown;
  double memory_gb_per_s = kUnknown;
  /// For one chip, in one direction.
  double scaleup_gb_per_s = kUnknown;
  /// How many chips the scale-up links join. It may span nodes, as in a TPU pod.
  double scaleup_domain = kUnknown;
  double tdp_w = kUnknown;
  /// The usual node.
  double per_node = kUnknown;
  double network_gbps = kUnknown;
  Provenance provenance;
};

inline constexpr std::array kChipNumbers{
    std::pair{"bf16_tflops", &Chip::bf16_tflops},
    std::pair{"fp8_tflops", &Chip::fp8_tflops},
    std::pair{"memory_gb", &Chip::memory_gb},
    std::pair{"memory_gb_per_s", &Chip::memory_gb_per_s},
    std::pair{"scaleup_gb_per_s", &Chip::scaleup_gb_per_s},
    std::pair{"scaleup_domain", &Chip::scaleup_domain},
    std::pair{"tdp_w", &Chip::tdp_w},
    std::pair{"per_node", &Chip::per_node},
    std::pair{"network_gbps", &Chip::network_gbps},
};

}  // namespace flopcost

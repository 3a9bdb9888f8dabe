#pragma once

#include <cstdint>
#include <string>

namespace flopcost {

/// How a value came to be. `pinned` is a link's copy of a figure that the catalogue has since changed.
enum class Basis : std::uint8_t { listed, derived, assumed, yours, pinned };

struct Provenance {
  Basis basis = Basis::assumed;
  std::string source;
  std::string as_of;
  std::string note;
};

}  // namespace flopcost

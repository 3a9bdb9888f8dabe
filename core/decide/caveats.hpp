#pragma once

#include <string_view>
#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

/// What a buyer should weigh before counting on an option's figure.
struct Caveats {
  bool spot = false;
  bool marketplace = false;
  bool conditional = false;
  /// The work needs a fast network between nodes, and they have none, or none that is known.
  bool unlinked = false;
  bool unknown_fabric = false;
  bool old_price = false;
  /// What the chip's software is not known to run: the kind of work, a precision, a kind of attention, "experts",
  /// "lora" or "model".
  std::vector<std::string_view> unproven;

  /// Whether there is any but `conditional`.
  [[nodiscard]] bool doubtful() const {
    return spot || marketplace || unlinked || unknown_fabric || old_price || !unproven.empty();
  }
};

Caveats caveats_of(const Scenario& scenario, const Option& option, const Outcome& outcome, const Catalog& catalog);
inline bool is_dependable(const Outcome& outcome, const Caveats& caveats) {
  return outcome.can_win() && !caveats.doubtful();
}
/// Over a year older than the catalogue, or listed with no date.
bool is_old(const Provenance* source, const Catalog& catalog);
/// The price that a source's cost mostly rests on.
const Input& main_price(const Source& source);
/// The key of that input.
std::string_view main_price_key(const Source& source);
/// Whether that price, or the quote that it comes from, is old.
bool has_old_price(const Source& source, const Catalog& catalog);

}  // namespace flopcost

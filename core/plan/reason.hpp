#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "scenario/field.hpp"

namespace flopcost {

/// Why an option has no price, cannot do the work, or is priced only on a condition.
enum class Why : std::uint8_t {
  no_price,
  no_server_price,
  no_speed,
  missing_input,
  no_sources,
  unknown_rate,
  on_site_only,
  no_interruptions,
  needs_cuda,
  wrong_region,
  wrong_provider,
  no_fp8,
  mixed_nodes,
  beyond_peak,
  out_of_memory,
  pinned_layout,
  no_layout,
  reference_too_large,
  context_too_large,
  no_nodes,
  too_few_nodes,
  site_power,
  below_smallest_fleet,
  no_fabric,
  above_supply,
  beyond_reckoning,
  never_ends,
  misses_deadline,
  starts_too_late,
  booking_too_short,
  over_budget,
  arrives_too_late,
  first_token_too_slow,
  tokens_too_slow,
  latency,
  unproven_software,
  not_ready,
  part_has_no_source,
  demand_unmet,
  orders_past_limits,
  stray_order,
  over_commitment,
  horizon_too_long,
  contradiction,
  needs_other_work,
  spot_floor,
};

struct Reason {
  Why why;
  /// The source that it is about, if it is about one.
  const Source* source = nullptr;
  /// By the names that a result gives them.
  std::vector<std::pair<std::string_view, double>> figures;
  /// The input that would complete the option.
  const Field* missing = nullptr;

  [[nodiscard]] bool incomplete() const { return why <= Why::unknown_rate; }
  /// Unknown if it has none of that name.
  [[nodiscard]] double figure(std::string_view name) const {
    for (const auto& [key, value] : figures) {
      if (key == name) return value;
    }
    return kUnknown;
  }
};

}  // namespace flopcost

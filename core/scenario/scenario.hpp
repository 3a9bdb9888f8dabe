#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "scenario/finance.hpp"
#include "scenario/option.hpp"
#include "scenario/workload.hpp"

namespace flopcost {

inline constexpr int kScenarioVersion = 1;
inline constexpr std::size_t kMostOptions = 100;

struct Field;

struct Constraints {
  Flag on_site, no_interruptions, needs_cuda;
  Name region, providers;
};

/// A user's own range for an input.
struct Range {
  std::string path;
  double low = 0;
  double high = 0;
  bool uniform = false;
};

/// A key that the document holds, and that sets nothing.
struct UnusedKey {
  const Field* field = nullptr;
  std::string path;
};

struct Scenario {
  /// False under `"assume": "nothing"`.
  bool assumes_typical = true;
  std::uint64_t seed = 1;
  Workload workload;
  std::vector<Option> options;
  /// These hold for every option and offer that has them and does not state its own.
  std::vector<std::pair<const Field*, double>> every_option;
  Finance finance;
  Constraints constraints;
  std::vector<Range> ranges;
  /// Inputs of another purchase, such as a term on demand; and nulls that decide the size of the demand.
  std::vector<UnusedKey> other_purchase_keys;
  std::vector<UnusedKey> null_keys;
};

}  // namespace flopcost

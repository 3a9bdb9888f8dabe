#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/option.hpp"

namespace flopcost {

inline constexpr int kScenarioVersion = 1;
inline constexpr std::size_t kMostOptions = 100;
inline constexpr std::size_t kMostDemandLevels = 1000;
/// Ten years of hours.
inline constexpr std::size_t kMostSeriesLength = 87'600;
inline constexpr double kMostAccelerators = 1e6;

enum class WorkloadKind : std::uint8_t { run, training, capacity, inference };
enum class DemandShape : std::uint8_t { steady, always_on, office_hours, campaigns };
enum class TrafficShape : std::uint8_t { flat, daily, office_hours };

inline constexpr std::array<std::string_view, 4> kWorkloadNames{"run", "training", "capacity", "inference"};
inline constexpr std::array<std::string_view, 4> kOptionKindNames{"cloud", "owned", "hybrid", "api"};
inline constexpr std::array<std::string_view, 4> kPrecisionNames{"bf16", "fp8", "int8", "fp4"};
inline constexpr std::array<std::string_view, 2> kStackNames{"team", "vendor"};
inline constexpr std::array<std::string_view, 3> kMethodNames{"pretrain", "finetune", "lora"};
inline constexpr std::array<std::string_view, 4> kShardingNames{"automatic", "none", "optimizer", "full"};
inline constexpr std::array<std::string_view, 4> kRecomputeNames{"automatic", "none", "selective", "full"};
inline constexpr std::array<std::string_view, 5> kSoftwareNames{"cuda", "neuron", "xla", "rocm", "gaudi"};

/// So much demand for this share of the time.
struct Level {
  double demand = 0;
  double share = 0;
};

/// A model that is not in the catalogue: a parameter count, or an architecture in the order of `kArchitectureSizes`.
struct CustomModel {
  Input parameters;
  std::array<Input, kArchitectureSizes.size()> sizes;
  std::array<Input, kArchitectureFlags.size()> flags;
};

struct Workload {
  WorkloadKind kind = WorkloadKind::run;

  Input hours, steps;

  Name model;
  CustomModel custom;
  Input tokens, seq_len, global_batch_seqs, deadline_days, budget_usd, lora_rank, runs, overhead_share;
  Choice<Method> method;
  Choice<Precision> precision;
  Choice<Stack> stack;
  Choice<int> current_software;

  Name accelerator, reference_model;
  Input accelerators, utilization, months, growth_per_year, exit_month;
  Choice<DemandShape> demand_shape;
  std::vector<Level> demand;

  Input input_len, output_len, requests_per_second, ttft_ms, tpot_ms, peak_to_average, headroom, kv_bits;
  Choice<TrafficShape> traffic_shape;

  Input data_gb, egress_gb;

  /// Resolved: the model, or for `capacity` the reference model, and the chip that demand is counted in.
  Architecture architecture;
  const Model* preset = nullptr;
  const Chip* demand_chip = nullptr;

  [[nodiscard]] bool is(WorkloadKind other) const { return kind == other; }
  [[nodiscard]] bool job() const { return is(WorkloadKind::run) || is(WorkloadKind::training); }
};

struct Finance {
  Input discount_rate, rent_change_per_year;
};

struct Constraints {
  Flag on_site, no_interruptions, needs_cuda;
  Name region;
};

/// A user's own range for an input.
struct Range {
  std::string path;
  double low = 0;
  double high = 0;
  bool uniform = false;
};

struct Scenario {
  /// False under `"assume": "nothing"`.
  bool typical = true;
  std::uint64_t seed = 1;
  Workload workload;
  std::vector<Option> options;
  Finance finance;
  Constraints constraints;
  std::vector<Range> ranges;
};

}  // namespace flopcost

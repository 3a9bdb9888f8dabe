#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/input.hpp"
#include "base/variants.hpp"
#include "catalog/catalog.hpp"
#include "performance/training/training.hpp"

// The kinds of work. The field table documents each input.

namespace flopcost {

inline constexpr std::size_t kMostDemandLevels = 1000;
/// Ten years of hours.
inline constexpr std::size_t kMostSeriesLength = 87'600;
inline constexpr double kMostAccelerators = 1e6;
inline constexpr std::size_t kMostParts = 24;

enum class DemandShape : std::uint8_t { steady, always_on, office_hours, campaigns };
enum class TrafficShape : std::uint8_t { flat, daily, office_hours, spiky };

inline constexpr std::array<std::string_view, 6> kPrecisionNames{"bf16", "fp8", "int8", "fp4", "int4", "native"};
inline constexpr std::array<std::string_view, 2> kStackNames{"team", "vendor"};
inline constexpr std::array<std::string_view, 4> kMethodNames{"pretrain", "finetune", "lora", "qlora"};
inline constexpr std::array<std::string_view, 5> kSoftwareNames{"cuda", "neuron", "xla", "rocm", "gaudi"};

/// Work that is done once.
struct Job {
  Rate<Days> delay_usd_per_day;
};

/// Work whose model the engine is not told.
struct UnknownModel {
  Flag needs_fabric;
};

/// Work that goes on for months.
struct Ongoing {
  Measure<Months> months, exit_month;
  Number growth_per_year, growth_per_month;
  Flag continues;
};

/// Work on a model: a catalogue name, a parameter count, or sizes in the order of `kArchitectureSizes`.
struct OnModel {
  Name model;
  Number parameters;
  std::array<Number, kArchitectureSizes.size()> sizes;
  std::array<Flag, kArchitectureFlags.size()> flags;
  /// What the field table does not hold, such as groups of layers. Its flat sizes are zero.
  Architecture details;
  Choice<Precision> precision;
  Choice<Stack> stack;
};

struct Run : Job, UnknownModel {
  static constexpr std::string_view kName = "run";
  Measure<Hours> hours;
  Number steps;
};

struct Training : Job, OnModel {
  static constexpr std::string_view kName = "training";
  Number tokens, seq_len, global_batch_seqs, lora_rank, runs, overhead_share, confidence;
  Measure<Days> deadline_days, finish_by_days;
  Measure<Money> budget_usd;
  Choice<Method> method;
  /// `tokens` and `seq_len` are for text alone. scenario/training_inputs.hpp gives both for any kind of sample.
  Choice<Samples> samples;
  Number images, image_steps, resolution, patch_size, latent_scale, extra_tokens, example_len;
  Flag packed;
  Choice<Routing> routing;
};

/// So much demand for this share of the time.
struct Level {
  double demand = 0;
  double share = 0;
};

struct Capacity : Ongoing, UnknownModel {
  static constexpr std::string_view kName = "capacity";
  Name accelerator, reference_model;
  Number accelerators, utilization;
  Choice<DemandShape> demand_shape;
  std::vector<Level> demand;
  /// The chip that demand is counted in.
  const Chip* chip = nullptr;
};

struct Inference : Ongoing, OnModel {
  static constexpr std::string_view kName = "inference";
  Number input_len, output_len, requests_per_second, ttft_ms, tpot_ms, peak_to_average, headroom, kv_bits;
  Number latency_percentile, prefix_hit_share, speculative_tokens, acceptance_length;
  Number tokens_per_day, tokens_per_month, spikes_per_day;
  Measure<Minutes> spike_minutes, spike_rise_minutes, replica_start_minutes;
  Choice<TrafficShape> traffic_shape;
};

/// Several pieces of work that share their machines. The workload holds them.
struct Portfolio : Ongoing {
  static constexpr std::string_view kName = "portfolio";
};

using Work = std::variant<Run, Training, Capacity, Inference, Portfolio>;

/// One of each kind, with nothing set.
inline std::array<Work, std::variant_size_v<Work>> every_kind_of_work() {
  return {Run{}, Training{}, Capacity{}, Inference{}, Portfolio{}};
}

inline std::string_view name_of(const Work& work) {
  return std::visit([](const auto& kind) { return kind.kName; }, work);
}

struct Workload {
  Work kind;
  std::string path = "workload";
  Measure<Gb> data_gb, egress_gb;
  Choice<std::size_t> current_software;
  /// The model, or for `capacity` the reference model; and its catalogue entry, if it has one.
  Architecture architecture;
  const Model* preset = nullptr;

  /// A portfolio has parts, and only a part has the members after them.
  std::vector<Workload> parts;
  std::string id;
  Measure<Months> start_month, end_month;
  Flag can_wait, cuda_only;
  /// The user's own figures by chip: the work of one chip for a `capacity` part, or else its tokens a second.
  std::vector<std::pair<std::string, double>> speeds;

  /// Unknown if the user gave none. Zero means that the part does not run there.
  [[nodiscard]] double speed_on(const Chip& chip) const {
    for (const auto& [name, speed] : speeds) {
      if (name == chip.id) return speed;
    }
    return kUnknown;
  }

  /// Null unless it is of this kind, or of one that derives from it.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return part_in<Kind>(kind);
  }
  template <class... Kinds>
  [[nodiscard]] bool is() const {
    return (... || (as<Kinds>() != nullptr));
  }
};

}  // namespace flopcost

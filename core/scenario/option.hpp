#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/variants.hpp"
#include "performance/serving/serving.hpp"
#include "performance/training/training.hpp"
#include "scenario/terms.hpp"

// The kinds of option. The field table documents each input.

namespace flopcost {

inline constexpr std::size_t kMostSources = 12;
inline constexpr std::size_t kMostPlanMonths = 120;

/// The first two are sources, and may be the parts of a hybrid or a plan.
inline constexpr std::array<std::string_view, 5> kOptionKindNames{"cloud", "owned", "hybrid", "api", "plan"};
inline constexpr std::array<std::string_view, 4> kShardingNames{"automatic", "none", "optimizer", "full"};
inline constexpr std::array<std::string_view, 4> kRecomputeNames{"automatic", "none", "selective", "full"};

struct Node {
  Name accelerator;
  Number accelerators_per_node, network_gbps;
  const Chip* chip = nullptr;
  NodeShape shape;
};

/// The user's own figure: tokens a second on each chip, steps a second, or the work of one chip.
struct Measured {
  double rate;
};
struct AtMfu {
  double share;
};
struct Estimated {
  double factor;
};
using Speed = std::variant<Measured, AtMfu, Estimated>;

struct SpeedInputs {
  Number steps_per_second, tokens_per_s_per_accelerator, mfu, speed_factor, work_ratio, scaling_efficiency;
  Choice<Precision> precision;
  Choice<Stack> stack;
  Number tensor_parallel, pipeline_parallel, context_parallel, expert_parallel, micro_batch;
  Choice<Sharding> sharding;
  Choice<Recompute> recompute;

  /// What an estimate rests on. `demand_training` is for the chip that a `capacity` workload counts its demand in.
  TrainingConstants training, demand_training;
  ServingConstants serving;
  Evidence evidence;
  int skipped_tensor = 0;
  double usable_memory_share = kUsableMemoryShare;

  [[nodiscard]] Speed get() const {
    if (speed_factor.applies) return Estimated{speed_factor};
    if (known(mfu)) return AtMfu{mfu};
    return Measured{known_or(tokens_per_s_per_accelerator, known_or(work_ratio, steps_per_second))};
  }
  [[nodiscard]] bool estimated() const { return std::holds_alternative<Estimated>(get()); }
};

struct Downtime {
  Measure<Hours> setup_hours, hours_between_interruptions;
  Number interruptions_per_node_day, checkpoint_gb_per_s_per_node;
  Flag elastic;
  Measure<Minutes> checkpoint_minutes, restart_minutes, wait_minutes;
  /// Hardware and software failures alone, without spot reclaims.
  double failures_per_node_day = 0;
};

/// What every option has, and each part of a hybrid.
struct OptionBase {
  /// "options.ID", "options.ID.base" for a part of a hybrid, or "options.ID.sources.ID" for one of a plan.
  std::string path;
  Name label;
  Flag suggested;
  Rate<LumpSums> one_time_usd;
  Rate<Years> other_usd_per_year;
};

/// The same for those that have nodes.
struct FleetBase : OptionBase {
  Number nodes, contingency_share;
  Measure<Gb> data_move_gb;
  Rate<Gb> data_move_usd_per_gb;
};

/// One kind of node on one set of terms.
struct Source : FleetBase {
  Node node;
  Name quoted_on;
  std::variant<Rental, Owned> terms;
  SpeedInputs speed;
  Downtime downtime;

  Number max_nodes, porting_weeks, grams_co2e_per_kwh;
  Flag ported;
  Measure<Days> porting_days;
  Rate<EngineerYears> usd_per_engineer_year;
  Rate<AcceleratorYears> licence_usd_per_accelerator_year;

  /// Null unless its terms, or the billing of its rental, are of this kind or derive from it.
  template <class Terms>
  [[nodiscard]] const Terms* as() const {
    if (const auto* found = part_in<Terms>(terms)) return found;
    const auto* rental = std::get_if<Rental>(&terms);
    return rental != nullptr ? part_in<Terms>(rental->billing) : nullptr;
  }
  template <class Terms>
  [[nodiscard]] bool is() const {
    return as<Terms>() != nullptr;
  }
  [[nodiscard]] std::string_view id() const { return std::string_view(path).substr(path.rfind('.') + 1); }
  [[nodiscard]] const Chip& chip() const { return *node.chip; }
  /// A price that one seller gave to this buyer. No other option takes a default from it.
  [[nodiscard]] bool is_quote() const { return quoted_on.stated; }
  /// How long a fixed source lasts.
  [[nodiscard]] Months life() const { return is<Owned>() ? as<Owned>()->life() : as<Commitment>()->term_months; }
  /// These are null for owned hardware and for a quote.
  [[nodiscard]] const Instance* listing() const { return is<Rental>() ? as<Rental>()->listing : nullptr; }
  [[nodiscard]] const Offer* offer() const { return is<Rental>() ? as<Rental>()->offer : nullptr; }
};

/// A fixed base, and an hourly burst for the rest.
struct Hybrid : FleetBase {
  std::array<Source, 2> parts;
};

/// An order that the user has settled. One of no nodes forbids any from that source in that month.
struct FixedOrder {
  std::string source;
  std::size_t month = 0;
  double nodes = 0;
};

/// Orders over time from any mix of sources.
struct Planned : FleetBase {
  std::vector<Source> sources;
  /// It names no sources, so it has copies of the scenario's plain options.
  bool borrows = false;
  std::vector<FixedOrder> orders;
  Measure<Money> max_committed_usd;
};

struct Api : OptionBase, Seller {
  Rate<MillionTokens> usd_per_million_input_tokens, usd_per_million_cached_tokens, usd_per_million_output_tokens;
  /// The provider as people write it.
  std::string seller_name;
};

/// One way to get the work done.
struct Option {
  std::string id;
  std::variant<Source, Hybrid, Api, Planned> kind;

  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return part_in<Kind>(kind);
  }
  template <class Kind>
  [[nodiscard]] bool is() const {
    return as<Kind>() != nullptr;
  }
  /// Whether it is one source alone, on these terms.
  template <class Terms>
  [[nodiscard]] bool only() const {
    return is<Source>() && as<Source>()->is<Terms>();
  }

  /// None for an API, one for a plain option, the base and the burst for a hybrid, and any number for a plan.
  [[nodiscard]] std::span<const Source> sources() const {
    if (const auto* hybrid = as<Hybrid>()) return hybrid->parts;
    if (const auto* plan = as<Planned>()) return plan->sources;
    return {as<Source>(), is<Source>() ? 1U : 0U};
  }
  [[nodiscard]] bool borrows() const { return is<Planned>() && as<Planned>()->borrows; }
  [[nodiscard]] const Source& base() const { return sources().front(); }
  [[nodiscard]] const Source& burst() const { return sources().back(); }
  [[nodiscard]] std::string_view kind_name() const {
    if (is<Planned>()) return "plan";
    return is<Hybrid>() ? "hybrid" : is<Api>() ? "api" : only<Owned>() ? "owned" : "cloud";
  }
};

/// One of each kind and purchase, with nothing set. Its id is its purchase, or else its kind.
std::span<const Option> every_kind_of_option();

}  // namespace flopcost

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "scenario/context.hpp"

namespace flopcost {

enum class Scope : std::uint8_t { workload, model, option, finance, constraints };
enum class FieldType : std::uint8_t { number, whole, share, flag, choice, name };

/// Sets of workloads, one bit for each `WorkloadKind`.
inline constexpr unsigned kRun = 1, kTraining = 2, kCapacity = 4, kInference = 8;
inline constexpr unsigned kJobs = kRun | kTraining, kStanding = kCapacity | kInference;
/// Sets of options: one bit for each `Purchase`, then the other kinds.
inline constexpr unsigned kOnDemand = 1, kSpot = 2, kCommitment = 4, kBlock = 8, kOwned = 16, kHybrid = 32, kApi = 64;
inline constexpr unsigned kCloud = kOnDemand | kSpot | kCommitment | kBlock, kMachines = kCloud | kOwned;
inline constexpr unsigned kEveryOption = kMachines | kHybrid | kApi;

using Fallback = std::function<Input(const Context&)>;
using Condition = bool (*)(const Context&);

/// Where an input lives in a scenario.
struct Place {
  Scope scope = Scope::workload;
  std::function<Input&(Scenario&, Option*)> input;
  Name& (*name)(Scenario&, Option*) = nullptr;
};

/// One input, declared once. Validation, defaults, the form, the analyses, the schema and the reference all read this.
struct Field {
  Field(Place where, std::string_view name, std::string_view title, std::string_view explanation)
      : place(std::move(where)), key(name), label(title), help(explanation) {}

  Place place;
  std::string_view key, label, help, unit, group, when_empty;
  FieldType type = FieldType::name;
  double min = 0, max = 1;
  double usual_min = kUnknown, usual_max = kUnknown;
  std::span<const std::string_view> choices;
  unsigned workloads = kJobs | kStanding;
  unsigned options = kMachines;
  Fallback fallback;
  /// Narrows where it applies.
  Condition condition = nullptr;
  /// When it must have a value. An option without it is incomplete; a workload without it is a fault.
  Condition needed = nullptr;
  /// A stated value is still uncertain by this share either way.
  double doubt = 0;
  /// Worth a bar in the tornado even where it has no range.
  bool driver = false;
  bool moves_layout = false;

  Field& number(std::string_view words, double least, double most) {
    unit = words, min = least, max = most;
    return as(FieldType::number);
  }
  Field& whole(std::string_view words, double least, double most) {
    return number(words, least, most).as(FieldType::whole);
  }
  Field& share(double least = 0, double most = 1) { return number("", least, most).as(FieldType::share); }
  Field& flag() { return as(FieldType::flag); }
  Field& choice(std::span<const std::string_view> names) { return choices = names, as(FieldType::choice); }
  Field& usual(double least, double most) { return usual_min = least, usual_max = most, *this; }
  Field& in(unsigned which) { return workloads = which, *this; }
  Field& on(unsigned which) { return options = which, *this; }
  Field& when(Condition holds) { return condition = holds, *this; }
  Field& empty(std::string_view meaning) { return when_empty = meaning, *this; }
  Field& doubted(double by) { return doubt = by, *this; }
  Field& drives() { return driver = true, *this; }
  Field& relayout() { return moves_layout = true, *this; }
  Field& required(Condition holds = [](const Context&) { return true; }) { return needed = holds, *this; }

  /// Defaults: a function; a constant of the format; an assumption; an assumption that `"assume": "nothing"` lifts;
  /// the same for a function; and a provider's list price.
  Field& from(Fallback function) { return fallback = std::move(function), *this; }
  Field& starts(double value);
  Field& assume(double value);
  Field& typical(double value, double otherwise = 0);
  Field& typical_from(Fallback function, double otherwise = 0);
  Field& service(std::string_view name);
  /// Gives the default a range, as multiples of it.
  Field& uncertain(double low, double high);

  [[nodiscard]] bool numeric() const { return type <= FieldType::share; }
  /// Stated on a hybrid, it holds for each part that does not say otherwise.
  [[nodiscard]] bool passes_to_parts() const { return (options & kOwned) != 0 && (options & kCommitment) != 0; }
  /// Whether it has any effect in this context.
  [[nodiscard]] bool applies(const Context& context) const;
  [[nodiscard]] const Input& input(const Scenario& scenario, const Option* option) const;
  [[nodiscard]] const Name& name(const Scenario& scenario, const Option* option) const;
  [[nodiscard]] bool stated(const Scenario& scenario, const Option* option) const;

 private:
  Field& as(FieldType kind) { return type = kind, *this; }
};

namespace detail {
template <class T>
auto owner(T Workload::*member, Scenario& s, Option*) -> T& {
  return s.workload.*member;
}
template <class T>
auto owner(T Finance::*member, Scenario& s, Option*) -> T& {
  return s.finance.*member;
}
template <class T>
auto owner(T Constraints::*member, Scenario& s, Option*) -> T& {
  return s.constraints.*member;
}
template <class T>
auto owner(T Option::*member, Scenario&, Option* option) -> T& {
  return option->*member;
}

template <class T, class Owner>
constexpr Scope scope_of(T Owner::*) {
  if (std::is_same_v<Owner, Option>) return Scope::option;
  if (std::is_same_v<Owner, Finance>) return Scope::finance;
  return std::is_same_v<Owner, Constraints> ? Scope::constraints : Scope::workload;
}
}  // namespace detail

/// The place of a member of `Workload`, `Option`, `Finance` or `Constraints`.
template <auto Member>
Place at() {
  Place place{.scope = detail::scope_of(Member)};
  if constexpr (std::is_same_v<decltype(detail::owner(Member, std::declval<Scenario&>(), nullptr)), Name&>) {
    place.name = [](Scenario& s, Option* option) -> Name& { return detail::owner(Member, s, option); };
  } else {
    // A plain function pointer, so that every field shares one instantiation of std::function.
    place.input = +[](Scenario& s, Option* option) -> Input& { return detail::owner(Member, s, option); };
  }
  return place;
}

/// Builds the table, group by group.
class FieldTable {
 public:
  /// Fields added from here on go under this heading, and apply to these workloads and options unless they say
  /// otherwise.
  void group(std::string_view heading, unsigned workloads = kJobs | kStanding, unsigned options = kMachines) {
    heading_ = heading, workloads_ = workloads, options_ = options;
  }
  Field& add(Place place, std::string_view key, std::string_view label, std::string_view help);
  std::vector<Field> take() { return std::move(fields_); }

 private:
  std::vector<Field> fields_;
  std::string_view heading_;
  unsigned workloads_ = 0, options_ = 0;
};

void add_workload_fields(FieldTable& table);
void add_model_fields(FieldTable& table);
void add_policy_fields(FieldTable& table);
void add_machine_fields(FieldTable& table);
void add_speed_fields(FieldTable& table);
void add_cloud_fields(FieldTable& table);
void add_owned_fields(FieldTable& table);
void add_extra_fields(FieldTable& table);

/// Every input, in the order in which defaults are filled.
const std::vector<Field>& fields();
const Field* find_field(Scope scope, std::string_view key);
unsigned workload_bit(WorkloadKind kind);
unsigned option_bits(OptionKind kind);

}  // namespace flopcost

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scenario/context.hpp"

namespace flopcost {

enum class FieldType : std::uint8_t { number, whole, share, flag, choice, name };
/// What an option lacks without an input that it needs.
enum class Gap : std::uint8_t { input, price, server_price, speed };
/// What the engine works out in place of an input, once it knows the fleet.
enum class Chosen : std::uint8_t { nothing, nodes, hourly_price, fabric, staff, mfu, speed, checkpoint };

using Fallback = std::function<Number(const Context&)>;
using Condition = bool (*)(const Context&);

/// Where an input lives. Each function gives null for an owner that has no such input, which is how the type of a
/// member says where its field applies.
struct Place {
  Scope scope = Scope::workload;
  Dimension dimension = Dimension::number;
  const Input* (*input)(const Owner&, std::size_t index) = nullptr;
  const Name* (*name)(const Owner&) = nullptr;
  std::size_t index = 0;
};

/// One input, declared once. Validation, defaults, the form, the analyses, the schema and the reference all read this.
struct Field {
  Field(Place where, std::string_view name, std::string_view title, std::string_view explanation)
      : place(where), key(name), label(title), help(explanation) {}

  Place place;
  std::string_view key, label, help, unit, group, when_empty;
  FieldType type = FieldType::name;
  double min = 0, max = 1;
  double usual_min = kUnknown, usual_max = kUnknown;
  std::span<const std::string_view> choices;
  Fallback fallback;
  /// These narrow where it applies.
  bool (*suits)(const Workload&) = nullptr;
  Condition condition = nullptr;
  /// When it must have a value. An option without it is incomplete; a workload without it is a fault.
  Condition needed = nullptr;
  Gap gap = Gap::input;
  Chosen chosen = Chosen::nothing;

  /// A stated value is still uncertain by this share either way.
  double stated_doubt = 0;
  /// Names the unknown that it shares with other options, which a simulation draws once.
  std::string (*shared_unknown)(const Source&) = nullptr;
  bool shared_when_stated = false;
  bool always_in_tornado = false;

  /// A change needs new layout searches; or a new offer, and so every default afresh.
  bool moves_layout = false;
  bool moves_offer = false;
  /// The keys of the other numbers that its default reads, and whether it reads them in other options.
  std::vector<std::string_view> leaders;
  bool reads_other_options = false;
  /// What is said of one offer of a chip holds for all its offers.
  bool describes_chip = false;
  /// Leaving it out changes how much work there is, so a null warns.
  bool sizes_demand = false;
  /// A portfolio has it once, or settles it for its parts.
  bool whole_work_only = false;

  /// Worked out from the above: the fields whose defaults move with it, in the table's order, and the names of the
  /// workloads and the ids of the blank options that have it.
  std::vector<const Field*> followers;
  std::vector<std::string_view> workloads, options;

  Field& number(std::string_view words, double least, double most) {
    unit = words, min = least, max = most;
    return as(FieldType::number);
  }
  Field& whole(std::string_view words, double least, double most) {
    return number(words, least, most).as(FieldType::whole);
  }
  Field& share(double least = 0, double most = 1) { return number("", least, most).as(FieldType::share); }
  Field& flag() { return as(FieldType::flag); }
  Field& choice(std::span<const std::string_view> names) {
    choices = names, max = static_cast<double>(names.size() - 1);
    return as(FieldType::choice);
  }
  Field& usual(double least, double most) { return usual_min = least, usual_max = most, *this; }
  template <class... Kinds>
  Field& for_work() {
    return suits = [](const Workload& workload) { return workload.is<Kinds...>(); }, *this;
  }
  Field& when(Condition holds) { return condition = holds, *this; }
  Field& empty_means(std::string_view meaning) { return when_empty = meaning, *this; }
  Field& required(Condition holds = [](const Context&) { return true; }) { return needed = holds, *this; }
  Field& missing_is(Gap kind) { return gap = kind, *this; }
  Field& shows(Chosen what) { return chosen = what, *this; }
  Field& doubted_if_stated(double by) { return stated_doubt = by, *this; }
  Field& drawn_as(std::string (*name)(const Source&), bool even_if_stated = false) {
    return shared_unknown = name, shared_when_stated = even_if_stated, *this;
  }
  Field& in_tornado() { return always_in_tornado = true, *this; }
  Field& changes_layout() { return moves_layout = true, *this; }
  Field& changes_offer() { return moves_offer = true, *this; }
  Field& follows(std::initializer_list<std::string_view> keys) { return leaders = keys, *this; }
  Field& follows_other_options(std::string_view leader) { return reads_other_options = true, follows({leader}); }
  Field& holds_for_chip() { return describes_chip = true, *this; }
  Field& not_in_parts() { return whole_work_only = true, *this; }
  Field& warns_if_null() { return sizes_demand = true, *this; }

  /// Defaults: a function; a constant of the format; an assumption; an assumption that `"assume": "nothing"` lifts;
  /// the same for a function; and a provider's list price.
  Field& from(Fallback function) { return fallback = std::move(function), *this; }
  Field& defaults_to(double value);
  Field& assume(double value);
  Field& typical(double value, double otherwise = 0);
  Field& typical_from(Fallback function, double otherwise = 0);
  Field& service(std::string_view name);
  /// Passes the default so far through a rule.
  Field& adjusted(Fallback (*rule)(Fallback)) { return from(rule(fallback)); }
  /// Gives the default a range, as multiples of it.
  Field& uncertain(double low, double high);
  /// The release that brought the default. A link from before it gets zero, or else the default that it was made with.
  Field& since(
      int release, Fallback earlier = [](const Context&) { return constant(0); });

  [[nodiscard]] bool numeric() const { return type <= FieldType::share; }
  /// Whether `every_option` may state it: it must leave the offer as it is.
  [[nodiscard]] bool can_be_shared() const {
    return place.scope == Scope::option && type != FieldType::name && !moves_offer;
  }
  /// Null if the owner has no such input.
  [[nodiscard]] const Input* input(const Owner& owner) const {
    return place.input != nullptr && in_scope(owner) ? place.input(owner, place.index) : nullptr;
  }
  [[nodiscard]] const Name* name(const Owner& owner) const {
    return place.name != nullptr && in_scope(owner) ? place.name(owner) : nullptr;
  }
  [[nodiscard]] bool belongs_to(const Owner& owner) const { return input(owner) != nullptr || name(owner) != nullptr; }
  [[nodiscard]] bool stated(const Owner& owner) const;
  /// Whether it has any effect in this context.
  [[nodiscard]] bool applies(const Context& context) const;
  /// Whether a workload or an option of this kind may state it: a cloud option under any purchase, and a hybrid for its
  /// parts.
  [[nodiscard]] bool accepted_by(std::string_view kind) const;
  [[nodiscard]] std::string path(const Owner& owner) const;
  [[nodiscard]] bool in_scope(const Owner& owner) const {
    if (owner.is_work_part()) return place.scope <= Scope::model && !whole_work_only;
    return (place.scope == Scope::option) == (owner.option != nullptr);
  }

 private:
  Field& as(FieldType kind) { return type = kind, *this; }
};

namespace detail {
template <class Q>
constexpr Dimension dimension_for(const Measure<Q>*) {
  return dimension_of(Q::kUnit);
}
template <class Q>
constexpr Dimension dimension_for(const Rate<Q>*) {
  return Dimension::money;
}
constexpr Dimension dimension_for(const Input*) { return Dimension::number; }

template <auto Member, class T, class Part>
Place place_of(T Part::*) {
  Place place{.scope = Owner::scope_of<Part>()};
  if constexpr (std::is_same_v<T, Name>) {
    place.name = [](const Owner& owner) -> const Name* {
      const Part* part = owner.find<Part>();
      return part != nullptr ? &(part->*Member) : nullptr;
    };
  } else {
    place.dimension = dimension_for(static_cast<T*>(nullptr));
    place.input = [](const Owner& owner, std::size_t) -> const Input* {
      const Part* part = owner.find<Part>();
      return part != nullptr ? &(part->*Member) : nullptr;
    };
  }
  return place;
}
}  // namespace detail

/// The place of a member of any part of a scenario.
template <auto Member>
Place at() {
  return detail::place_of<Member>(Member);
}

/// Builds the table, group by group.
class FieldTable {
 public:
  /// Fields added from here on go under this heading, and apply only to these kinds of work unless they say otherwise.
  template <class... Kinds>
  void group(std::string_view heading) {
    heading_ = heading;
    suits_ = [](const Workload& workload) { return sizeof...(Kinds) == 0 || workload.is<Kinds...>(); };
  }
  Field& add(Place place, std::string_view key, std::string_view label, std::string_view help);
  std::vector<Field> finish();

 private:
  std::vector<Field> fields_;
  std::string_view heading_;
  bool (*suits_)(const Workload&) = nullptr;
};

void add_workload_fields(FieldTable& table);
void add_latency_fields(FieldTable& table);
void add_serving_fields(FieldTable& table);
void add_model_fields(FieldTable& table);
void add_policy_fields(FieldTable& table);
void add_tax_fields(FieldTable& table);
void add_machine_fields(FieldTable& table);
void add_speed_fields(FieldTable& table);
void add_cloud_fields(FieldTable& table);
void add_owned_fields(FieldTable& table);
void add_extra_fields(FieldTable& table);
void add_plan_fields(FieldTable& table);

/// Every input, in the order in which defaults are filled.
const std::vector<Field>& fields();
const Field* find_field(Scope scope, std::string_view key);
/// The nearest value that the field can take.
inline double snap(const Field& field, double value) {
  return std::clamp(field.type == FieldType::whole ? std::round(value) : value, field.min, field.max);
}
/// What is wrong with this value for the field, or nothing.
std::string limit_fault(const Field& field, double value);

}  // namespace flopcost

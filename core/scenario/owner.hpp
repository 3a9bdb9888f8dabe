#pragma once

#include <cstdint>
#include <type_traits>

#include "scenario/scenario.hpp"

namespace flopcost {

enum class Scope : std::uint8_t { workload, model, option, finance, constraints };

/// What holds a set of inputs: the scenario itself, an option, or a part of a hybrid.
struct Owner {
  const Scenario* scenario = nullptr;
  const Option* option = nullptr;
  /// The option's only source, or one part of a hybrid. Null for an API, and for a hybrid as a whole.
  const Source* source = nullptr;

  Owner(const Scenario& whole) : scenario(&whole) {}  // NOLINT(google-explicit-constructor)
  Owner(const Scenario& whole, const Option& one) : scenario(&whole), option(&one), source(one.as<Source>()) {}
  Owner(const Scenario& whole, const Option& one, const Source& part) : scenario(&whole), option(&one), source(&part) {}

  [[nodiscard]] bool is_part() const { return source != nullptr && option->is<Hybrid>(); }

  /// Where the members of `Part` live for this owner, or null if it has no such part.
  template <class Part>
  [[nodiscard]] const Part* find() const {
    if constexpr (std::is_same_v<Part, Finance>) {
      return &scenario->finance;
    } else if constexpr (std::is_same_v<Part, Constraints>) {
      return &scenario->constraints;
    } else if constexpr (std::is_same_v<Part, Workload>) {
      return &scenario->workload;
    } else if constexpr (scope_of<Part>() == Scope::workload) {
      return scenario->workload.as<Part>();
    } else {
      return source != nullptr ? in_source<Part>() : option->as<Part>();
    }
  }

  template <class Part>
  static constexpr Scope scope_of() {
    if (std::is_same_v<Part, Finance>) return Scope::finance;
    if (std::is_same_v<Part, Constraints>) return Scope::constraints;
    const bool work = []<class... Kinds>(std::variant<Kinds...>*) {
      return (std::is_same_v<Part, Workload> || ... || std::is_base_of_v<Part, Kinds>);
    }(static_cast<Work*>(nullptr));
    return work ? Scope::workload : Scope::option;
  }

 private:
  template <class Part>
  [[nodiscard]] const Part* in_source() const {
    if constexpr (std::is_base_of_v<Part, Source>) {
      return source;
    } else if constexpr (std::is_same_v<Part, Node>) {
      return &source->node;
    } else if constexpr (std::is_same_v<Part, SpeedInputs>) {
      return &source->speed;
    } else if constexpr (std::is_same_v<Part, Downtime>) {
      return &source->downtime;
    } else if constexpr (std::is_same_v<Part, Services>) {
      return source->is<Rental>() ? &source->as<Rental>()->services : nullptr;
    } else {
      return source->as<Part>();
    }
  }
};

/// Owners are made from scenarios that may be changed and from those that may not, so they point to const. Only code
/// that holds its scenario as changeable may write through one.
template <class T>
T& writable(const T& part) {
  return const_cast<T&>(part);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

/// Calls `visit(owner)` for an option, then for each of its parts.
template <class Visit>
void each_owner(const Scenario& scenario, const Option& option, Visit visit) {
  visit(Owner(scenario, option));
  if (!option.is<Hybrid>()) return;
  for (const Source& part : option.sources()) visit(Owner(scenario, option, part));
}

/// The same for the scenario itself, then for all its options.
template <class Visit>
void each_owner(const Scenario& scenario, Visit visit) {
  visit(Owner(scenario));
  for (const Option& option : scenario.options) each_owner(scenario, option, visit);
}

}  // namespace flopcost

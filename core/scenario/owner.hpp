#pragma once

#include <cstdint>
#include <type_traits>

#include "scenario/scenario.hpp"

namespace flopcost {

enum class Scope : std::uint8_t { workload, model, option, finance, constraints };

/// What holds a set of inputs: the scenario itself, a part of its portfolio, an option, or one of an option's sources.
struct Owner {
  const Scenario* scenario = nullptr;
  const Option* option = nullptr;
  /// The option's only source, or one of a hybrid's or a plan's. Null for an API, and for those two as a whole.
  const Source* source = nullptr;
  const Workload* work = &scenario->workload;

  Owner(const Scenario& whole) : scenario(&whole) {}  // NOLINT(google-explicit-constructor)
  Owner(const Scenario& whole, const Option& one) : scenario(&whole), option(&one), source(one.as<Source>()) {}
  Owner(const Scenario& whole, const Option& one, const Source& part) : scenario(&whole), option(&one), source(&part) {}
  Owner(const Scenario& whole, const Workload& part) : scenario(&whole), work(&part) {}

  [[nodiscard]] bool is_part() const { return source != nullptr && !option->is<Source>(); }
  [[nodiscard]] bool is_work_part() const { return work != &scenario->workload; }

  /// Where the members of `Part` live for this owner, or null if it has no such part.
  template <class Part>
  [[nodiscard]] const Part* find() const {
    if constexpr (std::is_same_v<Part, Finance>) {
      return &scenario->finance;
    } else if constexpr (std::is_same_v<Part, Constraints>) {
      return &scenario->constraints;
    } else if constexpr (std::is_same_v<Part, Workload>) {
      return work;
    } else if constexpr (scope_of<Part>() == Scope::workload) {
      return work->as<Part>();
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

/// Calls `visit(owner)` for an option, then for each of its parts. Sources that a plan borrows have their own owners.
template <class Visit>
void each_owner(const Scenario& scenario, const Option& option, Visit visit) {
  visit(Owner(scenario, option));
  if (option.is<Source>() || option.borrows()) return;
  for (const Source& part : option.sources()) visit(Owner(scenario, option, part));
}

/// The same for the scenario itself, then for the parts of its work and all its options.
template <class Visit>
void each_owner(const Scenario& scenario, Visit visit) {
  visit(Owner(scenario));
  for (const Workload& part : scenario.workload.parts) visit(Owner(scenario, part));
  for (const Option& option : scenario.options) each_owner(scenario, option, visit);
}

}  // namespace flopcost

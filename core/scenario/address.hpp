#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/faults.hpp"
#include "scenario/field.hpp"

namespace flopcost {

/// One input of a scenario. It holds indexes, so it is as good for a copy of the scenario.
struct Address {
  const Field* field = nullptr;
  int option = -1;
  int part = -1;
  /// The part of a portfolio.
  int work = -1;

  [[nodiscard]] Owner owner(const Scenario& scenario) const {
    if (work >= 0) return {scenario, scenario.workload.parts[static_cast<std::size_t>(work)]};
    if (option < 0) return scenario;
    const Option& whole = scenario.options[static_cast<std::size_t>(option)];
    return part < 0 ? Owner(scenario, whole) : Owner(scenario, whole, whole.sources()[static_cast<std::size_t>(part)]);
  }
  [[nodiscard]] const Input& input(const Scenario& scenario) const { return *field->input(owner(scenario)); }
  [[nodiscard]] bool has_effect(const Scenario& scenario) const {
    const Input* found = field->input(owner(scenario));
    return found != nullptr && found->applies;
  }
  [[nodiscard]] std::string path(const Scenario& scenario) const { return field->path(owner(scenario)); }

  bool operator==(const Address&) const = default;
};

/// The address of a field of the table: the workload's, or that of an option or one of its sources.
Address workload_input(std::string_view key);
Address option_input(std::size_t option, std::string_view key);
Address source_input(const Scenario& scenario, std::size_t option, const Source& source, std::string_view key);

/// Every input that has an effect in a resolved scenario, in the order of the table.
std::vector<Address> applicable_inputs(const Scenario& scenario, const Catalog& catalog);
/// The numeric input at a path of a resolved scenario; otherwise a fault at `fault_path`.
std::optional<Address> find_number(const Scenario& scenario, const Catalog& catalog, std::string_view path,
                                   const std::string& fault_path, Faults& faults);

}  // namespace flopcost

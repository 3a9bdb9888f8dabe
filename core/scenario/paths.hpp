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

  [[nodiscard]] Option* option_in(Scenario& scenario) const;
  [[nodiscard]] const Option* option_in(const Scenario& scenario) const;
  [[nodiscard]] Input& input(Scenario& scenario) const { return field->place.input(scenario, option_in(scenario)); }
  [[nodiscard]] const Input& input(const Scenario& scenario) const {
    return field->input(scenario, option_in(scenario));
  }
  [[nodiscard]] std::string path(const Scenario& scenario) const;

  bool operator==(const Address&) const = default;
};

std::string path_of(const Field& field, const Option* option);
/// Every input that has an effect in a resolved scenario, in the order of the table.
std::vector<Address> applicable_inputs(const Scenario& scenario, const Catalog& catalog);
/// The numeric input at a path of a resolved scenario; otherwise a fault at `fault_path`.
std::optional<Address> find_number(const Scenario& scenario, const Catalog& catalog, std::string_view path,
                                   const std::string& fault_path, Faults& faults);
/// The nearest value that the field can take.
double snap(const Field& field, double value);
/// What is wrong with this value for the field, or nothing.
std::string limit_fault(const Field& field, double value);

}  // namespace flopcost

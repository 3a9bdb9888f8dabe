#include "scenario/paths.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace flopcost {
namespace {

template <class AnyScenario>
auto* option_at(AnyScenario& scenario, const Address& address) {
  auto* option = address.option < 0 ? nullptr : &scenario.options[static_cast<std::size_t>(address.option)];
  return option == nullptr || address.part < 0 ? option : &option->parts[static_cast<std::size_t>(address.part)];
}

template <class Visit>
void each_address(const Scenario& scenario, Visit visit) {
  const auto visit_owner = [&](int option, int part) {
    for (const Field& field : fields()) {
      if ((field.place.scope == Scope::option) == (option >= 0)) visit(Address{&field, option, part});
    }
  };
  visit_owner(-1, -1);
  for (int option = 0; option < std::ssize(scenario.options); ++option) {
    const auto parts = std::ssize(scenario.options[static_cast<std::size_t>(option)].parts);
    for (int part = -1; part < parts; ++part) visit_owner(option, part);
  }
}

bool has_effect(const Address& address, const Scenario& scenario, const Catalog& catalog) {
  const Figures figures(catalog.figures);
  return address.field->applies({catalog, figures, scenario, address.option_in(scenario)});
}

}  // namespace

Option* Address::option_in(Scenario& scenario) const { return option_at(scenario, *this); }
const Option* Address::option_in(const Scenario& scenario) const { return option_at(scenario, *this); }
std::string Address::path(const Scenario& scenario) const { return path_of(*field, option_in(scenario)); }

std::string path_of(const Field& field, const Option* option) {
  constexpr std::array<std::string_view, 5> kOwners{"workload", "workload.model", "", "finance", "constraints"};
  return join(
      {option != nullptr ? option->path : kOwners.at(static_cast<std::size_t>(field.place.scope)), ".", field.key});
}

std::vector<Address> applicable_inputs(const Scenario& scenario, const Catalog& catalog) {
  std::vector<Address> inputs;
  each_address(scenario, [&](const Address& address) {
    if (has_effect(address, scenario, catalog)) inputs.push_back(address);
  });
  return inputs;
}

std::optional<Address> find_number(const Scenario& scenario, const Catalog& catalog, std::string_view path,
                                   const std::string& fault_path, Faults& faults) {
  std::optional<Address> found;
  each_address(scenario, [&](const Address& address) {
    if (path.ends_with(address.field->key) && address.path(scenario) == path) found = address;
  });
  if (found && found->field->numeric() && has_effect(*found, scenario, catalog)) return found;
  if (found) {
    faults.add(fault_path, join({in_quotes(path),
                                 found->field->numeric() ? " has no effect in this scenario." : " is not a number."}));
    return std::nullopt;
  }
  std::vector<std::string> paths;
  for (const Address& address : applicable_inputs(scenario, catalog)) {
    if (address.field->numeric()) paths.push_back(address.path(scenario));
  }
  faults.add(fault_path,
             join({"There is no input ", in_quotes(path), ".", suggestion(path, {paths.begin(), paths.end()})}));
  return std::nullopt;
}

double snap(const Field& field, double value) {
  return std::clamp(field.type == FieldType::whole ? std::round(value) : value, field.min, field.max);
}

std::string limit_fault(const Field& field, double value) {
  if (value >= field.min && value <= field.max) {
    const bool fraction = field.type == FieldType::whole && value != std::floor(value);
    return fraction ? join({field.label, " must be a whole number."}) : "";
  }
  if (field.type == FieldType::share) {
    return join({field.label, " must be from ", percent(field.min), " to ", percent(field.max), " (", spell(field.min),
                 " to ", spell(field.max), "), not ", percent(value), "."});
  }
  return join({field.label, " must be from ", spell(field.min), " to ", spell(field.max), field.unit.empty() ? "" : " ",
               field.unit, ", not ", spell(value), "."});
}

}  // namespace flopcost

#include "scenario/address.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace flopcost {
namespace {

template <class Visit>
void each_address(const Scenario& scenario, Visit visit) {
  each_owner(scenario, [&](const Owner& owner) {
    const int option = owner.option != nullptr ? static_cast<int>(owner.option - scenario.options.data()) : -1;
    const int part = owner.is_part() ? static_cast<int>(owner.source - &owner.option->base()) : -1;
    const int work = owner.is_work_part() ? static_cast<int>(owner.work - scenario.workload.parts.data()) : -1;
    for (const Field& field : fields()) {
      if (field.in_scope(owner)) visit(Address{&field, option, part, work}, owner);
    }
  });
}

}  // namespace

Address workload_input(std::string_view key) { return {find_field(Scope::workload, key)}; }

Address option_input(std::size_t option, std::string_view key) {
  return {find_field(Scope::option, key), static_cast<int>(option)};
}

Address source_input(const Scenario& scenario, std::size_t option, const Source& source, std::string_view key) {
  Address address = option_input(option, key);
  const Option& whole = scenario.options[option];
  if (whole.borrows()) {
    const auto lender = std::find_if(scenario.options.begin(), scenario.options.end(),
                                     [&](const Option& other) { return other.id == source.id(); });
    return option_input(static_cast<std::size_t>(lender - scenario.options.begin()), key);
  }
  if (!whole.is<Source>()) address.part = static_cast<int>(&source - &whole.base());
  return address;
}

std::vector<Address> applicable_inputs(const Scenario& scenario, const Catalog& catalog) {
  const Figures figures = catalog.look_up();
  std::vector<Address> inputs;
  each_address(scenario, [&](const Address& address, const Owner& owner) {
    if (address.field->applies({catalog, figures, owner})) inputs.push_back(address);
  });
  return inputs;
}

std::optional<Address> find_number(const Scenario& scenario, const Catalog& catalog, std::string_view path,
                                   const std::string& fault_path, Faults& faults) {
  std::optional<Address> found;
  each_address(scenario, [&](const Address& address, const Owner& owner) {
    if (path.ends_with(address.field->key) && address.field->path(owner) == path) found = address;
  });
  if (found && found->field->numeric() && found->has_effect(scenario)) return found;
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

}  // namespace flopcost

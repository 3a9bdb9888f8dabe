#include "scenario/field.hpp"

namespace flopcost {
namespace {

unsigned option_bit(const Option& option) {
  return option.kind == OptionKind::cloud ? 1U << static_cast<unsigned>(option.purchase.get())
                                          : option_bits(option.kind);
}

}  // namespace

Field& Field::starts(double value) {
  return from([value](const Context&) { return plainly(value); });
}

Field& Field::assume(double value) {
  return from([value, name = key](const Context& context) { return context.assumed(name, value); });
}

Field& Field::typical(double value, double otherwise) { return typical_from(assume(value).fallback, otherwise); }

Field& Field::typical_from(Fallback function, double otherwise) {
  return from([function = std::move(function), otherwise](const Context& context) {
    return context.typical() ? function(context) : plainly(otherwise);
  });
}

Field& Field::service(std::string_view name) {
  return from([name](const Context& context) { return input_from(context.service(name)); });
}

Field& Field::uncertain(double low, double high) {
  return from([inner = fallback, low, high](const Context& context) { return spread(inner(context), low, high); });
}

bool Field::applies(const Context& context) const {
  if ((workloads & workload_bit(context.workload().kind)) == 0) return false;
  if (place.scope == Scope::option && (options & option_bit(*context.option)) == 0) return false;
  return condition == nullptr || condition(context);
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-const-cast): one accessor serves both reading and writing.
const Input& Field::input(const Scenario& scenario, const Option* option) const {
  return place.input(const_cast<Scenario&>(scenario), const_cast<Option*>(option));
}

const Name& Field::name(const Scenario& scenario, const Option* option) const {
  return place.name(const_cast<Scenario&>(scenario), const_cast<Option*>(option));
}
// NOLINTEND(cppcoreguidelines-pro-type-const-cast)

bool Field::stated(const Scenario& scenario, const Option* option) const {
  return type == FieldType::name ? name(scenario, option).stated : input(scenario, option).stated;
}

Field& FieldTable::add(Place place, std::string_view key, std::string_view label, std::string_view help) {
  Field& field = fields_.emplace_back(std::move(place), key, label, help);
  field.group = heading_;
  return field.in(workloads_).on(options_);
}

const std::vector<Field>& fields() {
  static const std::vector<Field> all = [] {
    FieldTable table;
    add_workload_fields(table);
    add_model_fields(table);
    add_policy_fields(table);
    add_machine_fields(table);
    add_speed_fields(table);
    add_cloud_fields(table);
    add_owned_fields(table);
    add_extra_fields(table);
    return table.take();
  }();
  return all;
}

const Field* find_field(Scope scope, std::string_view key) {
  for (const Field& field : fields()) {
    if (field.place.scope == scope && field.key == key) return &field;
  }
  return nullptr;
}

unsigned workload_bit(WorkloadKind kind) { return 1U << static_cast<unsigned>(kind); }

unsigned option_bits(OptionKind kind) {
  return kind == OptionKind::cloud ? kCloud : kBlock << static_cast<unsigned>(kind);
}

}  // namespace flopcost

#include "scenario/field.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace flopcost {
namespace {

template <class T>
bool holds(const std::vector<T>& list, const T& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

void list_owners(std::vector<Field>& fields) {
  Scenario blank;
  for (const Work& work : every_kind_of_work()) {
    blank.workload.kind = work;
    for (Field& field : fields) {
      if (field.suits(blank.workload) && (field.place.scope == Scope::option || field.belongs_to(blank)))
        field.workloads.push_back(name_of(work));
    }
  }
  for (const Option& option : every_kind_of_option()) {
    for (Field& field : fields) {
      if (field.belongs_to({blank, option})) field.options.emplace_back(option.id);
    }
  }
}

/// One pass is enough, since a default that moves another comes before it.
void list_followers(std::vector<Field>& fields) {
  for (const Field& follower : fields) {
    if (follower.leaders.empty()) continue;
    const auto leads = [&](const Field* field) { return holds(follower.leaders, field->key); };
    for (Field& field : fields) {
      if (leads(&field) || std::any_of(field.followers.begin(), field.followers.end(), leads))
        field.followers.push_back(&follower);
    }
  }
}

}  // namespace

Field& Field::defaults_to(double value) {
  return from([value](const Context&) { return constant(value); });
}

Field& Field::assume(double value) {
  return from([value, name = key](const Context& context) { return context.assumed(name, value); });
}

Field& Field::typical(double value, double otherwise) { return typical_from(assume(value).fallback, otherwise); }

Field& Field::typical_from(Fallback function, double otherwise) {
  return from([function = std::move(function), otherwise](const Context& context) {
    return context.assumes_typical() ? function(context) : constant(otherwise);
  });
}

Field& Field::service(std::string_view name) {
  return from([name](const Context& context) { return input_from(context.service(name)); });
}

Field& Field::uncertain(double low, double high) {
  return from([inner = fallback, low, high](const Context& context) { return with_range(inner(context), low, high); });
}

Field& Field::since(int release, Fallback earlier) {
  return from([release, earlier = std::move(earlier), later = fallback](const Context& context) {
    return context.catalog.release < release ? earlier(context) : later(context);
  });
}

bool Field::stated(const Owner& owner) const {
  return belongs_to(owner) && (type == FieldType::name ? name(owner)->stated : input(owner)->stated);
}

bool Field::applies(const Context& context) const {
  return suits(context.workload()) && belongs_to(context.owner) && (condition == nullptr || condition(context));
}

bool Field::accepted_by(std::string_view kind) const {
  if (place.scope != Scope::option) return place.scope != Scope::workload || holds(workloads, kind);
  const auto has = [&](std::string_view id) { return holds(options, id); };
  if (kind == "cloud") return std::any_of(kPurchaseNames.begin(), kPurchaseNames.end(), has);
  return has(kind) || (kind == "hybrid" && has("owned") && has("commitment"));
}

std::string Field::path(const Owner& owner) const {
  switch (place.scope) {
    case Scope::option:
      return join({owner.find<OptionBase>()->path, ".", key});
    case Scope::finance:
      return join({"finance.", key});
    case Scope::constraints:
      return join({"constraints.", key});
    case Scope::model:
    case Scope::workload:
      break;
  }
  return join({owner.work->path, place.scope == Scope::model ? ".model." : ".", key});
}

Field& FieldTable::add(Place place, std::string_view key, std::string_view label, std::string_view help) {
  Field& field = fields_.emplace_back(place, key, label, help);
  field.group = heading_;
  field.suits = suits_;
  return field;
}

std::vector<Field> FieldTable::finish() {
  list_owners(fields_);
  list_followers(fields_);
  return std::move(fields_);
}

const std::vector<Field>& fields() {
  static const std::vector<Field> all = [] {
    FieldTable table;
    add_workload_fields(table);
    add_model_fields(table);
    add_tax_fields(table);
    add_policy_fields(table);
    add_machine_fields(table);
    add_speed_fields(table);
    add_cloud_fields(table);
    add_owned_fields(table);
    add_extra_fields(table);
    add_plan_fields(table);
    return table.finish();
  }();
  return all;
}

const Field* find_field(Scope scope, std::string_view key) {
  for (const Field& field : fields()) {
    if (field.place.scope == scope && field.key == key) return &field;
  }
  return nullptr;
}

std::string limit_fault(const Field& field, double value) {
  if (value >= field.min && value <= field.max) {
    const bool fraction = field.type == FieldType::whole && value != std::floor(value);
    return fraction ? join({field.label, " must be a whole number."}) : "";
  }
  if (field.type == FieldType::share) {
    return join({field.label, " must be from ", format_percent(field.min), " to ", format_percent(field.max), " (",
                 format_number(field.min), " to ", format_number(field.max), "), not ", format_percent(value), "."});
  }
  return join({field.label, " must be from ", format_number(field.min), " to ", format_number(field.max),
               field.unit.empty() ? "" : " ", field.unit, ", not ", format_number(value), "."});
}

}  // namespace flopcost

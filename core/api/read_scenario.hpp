#pragma once

#include "api/json.hpp"
#include "scenario/field.hpp"

namespace flopcost {

/// Reads what the user stated, checking each value against the field table. `catalog` and `pinned` are read elsewhere.
Scenario read_scenario(const Json& json, Faults& faults);
/// A catalogue name, `{parameters}` or an architecture.
void read_model(const Json& json, Scenario& scenario, const std::string& path, Faults& faults);
/// The index of a name among the choices; otherwise a fault, and `kUnknown`.
double read_choice(const Json& value, std::span<const std::string_view> choices, const std::string& path,
                   Faults& faults);
/// Sets the owner's input. If the owner has none, the value is only checked.
void read_field(const Field& field, const Json& value, const Owner& owner, const std::string& path, Faults& faults);

}  // namespace flopcost
